% In two parallel lines a digit fits only in the same two crossing lines, and so uses those up.
%
% Input   the houses and the digits
% Output  needs(Why,Name,Set), within(Why,Name,Set)
%! weight: 3.0
%! sets: 2
%! fish(V,Way): In {Needs}, {V} fits only in {Within}, so no other {V} fits in those.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: in_house/2 in_box/2
%! fingerprint: bd09f9dc

#include "sets.lp".

crossing(rows,row(K),column(K); columns,column(K),row(K)) :- grid(N,N), K = 1..N.
needs(fish(V,Way),H,places(H,V)) :- crossing(Way,H,_), full(H), digit(V).
within(fish(V,Way),G,places(G,V)) :- crossing(Way,_,G), digit(V).

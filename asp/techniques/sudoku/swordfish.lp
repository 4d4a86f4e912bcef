% In three parallel lines a digit fits only in three crossing lines, and so uses those up.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 3.6
%! fish(V,J,K,L): In {J}, {K} and {L}, {V} fits in only three crossing lines, and uses them up.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: in_house/2 in_box/2
%! fingerprint: 6fbd127f

#include "lines.lp".

fish(V,J,K,L) :- few(Way,V,J,_), few(Way,V,K,_), J < K, few(Way,V,L,_), K < L,
    #count { M : crosses(V,(J;K;L),M) } = 3.

remove(fish(V,J,K,L),X,V) :- fish(V,J,K,L), crosses(V,(J;K;L),M), spot(M,V,X),
    not in_house(X,J), not in_house(X,K), not in_house(X,L).
uses(fish(V,J,K,L),X,V) :- remove(fish(V,J,K,L),_,_), in_house(X,(J;K;L)).

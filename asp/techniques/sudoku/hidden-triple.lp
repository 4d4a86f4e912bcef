% Three digits have three places among them in a house, so those cells hold nothing else.
%
% Input   the houses and the digits
% Output  needs(Why,Name,Set), within(Why,Name,Set)
%! weight: 2.8
%! sets: 3
%! hidden(H): In {H}, {Needs} fit only in {Within}, so they fill all three.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 5d3d16e4

#include "sets.lp".

needs(hidden(H),V,places(H,V)) :- full(H), digit(V).
within(hidden(H),X,digits(X)) :- full(H), in_house(X,H).

% Two cells of a house have the same two candidates, so those digits leave its other cells.
%
% Input   the houses and the digits
% Output  needs(Why,Name,Set), within(Why,Name,Set)
%! weight: 2.2
%! sets: 2
%! naked(H): {Needs} can hold only {Within}, so they use both up in {H}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 7e47b0ca

#include "sets.lp".

needs(naked(H),X,digits(X)) :- in_house(X,H), cell(X).
within(naked(H),V,places(H,V)) :- any_house(H), digit(V).

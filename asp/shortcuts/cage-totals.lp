% Cages, for the totals of houses.
%
% Input   what rules/cage.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: cage.lp:cage cage.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 all_different/1
%! long searches
%! fingerprint: 4e6ee4fb

#include "house-totals.lp".

comes_to(I,S) :- clue(I,cage), clue_value(I,1,S).
weighs(I,X,1) :- clue(I,cage), clue_value(I,1,_), in_clue(I,X).

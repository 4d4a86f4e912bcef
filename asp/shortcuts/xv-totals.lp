% X and V, for the totals of houses.
%
% Input   what rules/xv.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: xv.lp:xv xv.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 all_different/1
%! long searches
%! fingerprint: 5e1a4911

#include "house-totals.lp".

comes_to(I,S) :- clue(I,xv), clue_value(I,1,S).
weighs(I,X,1) :- clue(I,xv), in_clue(I,X).

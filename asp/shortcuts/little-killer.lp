% Running totals along a little killer's diagonal.
%
% Input   what rules/little-killer.lp reads and defines
% Output  what sums.lp reads
%! rests on: little-killer.lp:little-killer little-killer.lp:malformed/2 sudoku.lp:one-digit
%! implies: little-killer.lp:little-killer
%! fingerprint: 79f8bccf

#include "sums.lp".

fixed_sum(I,S) :- clue(I,little_killer), clue_value(I,1,S).
adds(I,1,K,X)  :- clue(I,little_killer), clue_cell(I,K,X).

% Little killers, for the totals of houses.
%
% Input   what rules/little-killer.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: little-killer.lp:little-killer little-killer.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 all_different/1
%! long searches
%! fingerprint: df56ea31

#include "house-totals.lp".

comes_to(I,S) :- clue(I,little_killer), clue_value(I,1,S).
weighs(I,X,W) :- clue(I,little_killer), in_clue(I,X), W = #count { K : clue_cell(I,K,X) }.

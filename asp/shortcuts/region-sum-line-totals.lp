% Each piece of a line, less the piece before it, comes to 0.
%
% Input   what rules/region-sum-line.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: region-sum-line.lp:region-sum-line
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 in_box/2 all_different/1
%! long searches
%! fingerprint: 0123544e

#include "house-totals.lp".

comes_to((I,P),0) :- clue(I,region_sum_line), stretch(I,P,_), P > 1.
weighs((I,P),X,W) :- comes_to((I,P),_), in_clue(I,X), W != 0,
    W = #sum { 1,K : stretch(I,P,K), clue_cell(I,K,X); -1,K : stretch(I,P-1,K), clue_cell(I,K,X) }.

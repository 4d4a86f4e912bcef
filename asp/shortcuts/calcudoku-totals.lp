% The cages that add, for the totals of rows and columns.
%
% Input   what calcudoku.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: calcudoku.lp:add calcudoku.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 all_different/1
%! long searches
%! fingerprint: 953d48bd

#include "house-totals.lp".

comes_to(I,S) :- clue(I,add), clue_value(I,1,S).
weighs(I,X,1) :- clue(I,add), in_clue(I,X).

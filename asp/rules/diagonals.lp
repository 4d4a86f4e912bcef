% No digit repeats on either of the two long diagonals.
%
% Input   what the two files below read
% Output  constraints only
%! kind: sudoku
%! title: Diagonal

#include "falling-diagonal.lp".
#include "rising-diagonal.lp".

% No digit repeats on either of the two long diagonals.
%
% Input   what the two files below read
% Output  none; it only rejects answers
% Run     clingo asp/sudoku.lp asp/rules/diagonals.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku

#include "falling-diagonal.lp".
#include "rising-diagonal.lp".

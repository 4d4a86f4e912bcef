% A cage holds only digits that are part of some way of making its target.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.7
%! explains: add subtract multiply divide
%! rests on: calcudoku.lp:add calcudoku.lp:subtract calcudoku.lp:multiply calcudoku.lp:divide
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! fingerprint: 07f67024

% A cage holds only digits that are part of some way of making its total.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.7
%! explains: cage
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit
%! for any: all_different/1
%! fingerprint: 729ae58d

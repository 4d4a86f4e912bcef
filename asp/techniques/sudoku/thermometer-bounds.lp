% Each cell of a thermometer leaves room for the cells before it and after it.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.5
%! explains: thermometer
%! rests on: thermometer.lp:thermometer sudoku.lp:one-digit
%! fingerprint: 6a89af7f

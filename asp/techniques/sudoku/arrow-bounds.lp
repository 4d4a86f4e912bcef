% An arrow's bulb is at least the least that its shaft can make, and at most the most. In turn, it
% limits each cell of the shaft.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.55
%! explains: arrow
%! rests on: arrow.lp:arrow sudoku.lp:one-digit
%! fingerprint: 702323c2

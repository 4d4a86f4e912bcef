% Each side of a sign leaves room for the other.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.5
%! explains: less
%! says: {X} is less than {Y}.
%! rests on: less.lp:less sudoku.lp:one-digit
%! fingerprint: 97f95132

% A run holds only digits that are part of some way of making its sum.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.7
%! explains: run
%! rests on: kakuro.lp:run
%! rests on: kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! fingerprint: 5856232a

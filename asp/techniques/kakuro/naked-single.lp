% A cell has only one candidate left.
%
% Input   white(X), digit(V)
% Output  one_of/3; see docs/techniques.md
%! weight: 1.4
%! alone(X): Every other digit is ruled out of {X}.
%! rests on: kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! fingerprint: 776eeef4

one_of(alone(X),X,V) :- white(X), digit(V).

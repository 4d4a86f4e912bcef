% A cell has only one candidate left.
%
% Input   cell(X), digit(V)
% Output  one_of/3; see docs/techniques.md
%! weight: 1.4
%! alone(X): Every other digit is ruled out of {X}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 7a783700

one_of(alone(X),X,V) :- cell(X), digit(V).

% A placed digit leaves the other cells of its houses.
% Weight 0 is bookkeeping: it runs after each step, and is not shown.
%
% Input   digit(V), in_house(X,H)
% Output  at_most_one/3; see docs/techniques.md
%! weight: 0
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 806a4832

at_most_one(seen(H,V),X,V) :- in_house(X,H), digit(V).

% Cells a knight's move apart hold different digits.
%
% Input   cell(X), value(X,V)
% Output  none; it only rejects answers
% Run     clingo asp/sudoku.lp asp/rules/anti-knight.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku

knight_apart((R,C),(R+Down,C+Across)) :- cell((R,C)), (Down,Across) = (1,(-2;2); 2,(-1;1)).

%! anti-knight: {X} and {Y}, a knight's move apart, both hold {V}
:- knight_apart(X,Y), value(X,V), value(Y,V).

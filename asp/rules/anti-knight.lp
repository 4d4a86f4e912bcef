% Cells a knight's move apart hold different digits.
%
% Input   cell(X), value(X,V)
% Output  constraints only
%! kind: sudoku
%! title: Anti-Knight

% Only the four moves downwards are listed, so that each pair comes once.
knight_apart((R,C),(R+Down,C+Across)) :- cell((R,C)), (Down,Across) = (1,(-2;2); 2,(-1;1)).

%! anti-knight: {X} and {Y}, a knight's move apart, both hold {V}
:- knight_apart(X,Y), value(X,V), value(Y,V).

% Cells a king's move apart hold different digits.
%
% Input   cell(X), value(X,V)
% Output  constraints only
%! kind: sudoku
%! title: Anti-King

% Cells that share a side share a line already, so only the corners are left.
king_apart((R,C),(R+1,C+(-1;1))) :- cell((R,C)).

%! anti-king: {X} and {Y}, a king's move apart, both hold {V}
:- king_apart(X,Y), value(X,V), value(Y,V).

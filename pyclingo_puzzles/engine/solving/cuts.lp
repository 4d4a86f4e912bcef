% What the cuts of lazy connectivity come to, so that compare can hold them to the rules.
%
% Input   grid(Rows,Columns), shaded(X)
% Output  constraints only

_white((R,C)) :- grid(Rows,Columns), R = 1..Rows, C = 1..Columns, not shaded((R,C)).
_joined(X) :- _white(X), not _white(Y) : Y = (1..Rows,1..Columns), grid(Rows,Columns), Y < X.
_joined(Y) :- _joined((R,C)), Y = (R-1,C; R+1,C; R,C-1; R,C+1), _white(Y).

%! islands
%! cut-off: part of the grid is cut off from the other unshaded cells
:- _white(X), not _joined(X).

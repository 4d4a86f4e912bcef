% The unshaded cells form one piece, joined by their sides.
%
% Input   grid/2, cell(X), adjacent(X,Y), shaded(X)
% Output  none; it only rejects answers
% Run     as part of hitori.lp

% Walk the grid in reading order up to the first unshaded cell: that is the root.
walked((1,1)).
walked((R,C+1)) :- walked((R,C)), shaded((R,C)), grid(_,Columns), C < Columns.
walked((R+1,1)) :- walked((R,C)), shaded((R,C)), grid(Rows,C), R < Rows.

% Spread from the root through unshaded cells. An answer set holds only what can be
% derived, so the cells of an island cannot justify one another in a circle.
reached(X) :- walked(X).
reached(Y) :- reached(X), adjacent(X,Y), not shaded(X).

%! islands
%! cut-off: cut off from the other unshaded cells
:- cell(X), not shaded(X), not reached(X).

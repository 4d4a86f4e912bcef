% The shaded cells form one piece, joined by their sides: connectivity.lp for the other colour.
%
% Input   grid/2, cell(X), adjacent(X,Y), shaded(X)
% Output  constraints only

% ashore(X): no cell before X, in reading order, is shaded. So the first shaded cell is the last ashore.
ashore((1,1)).
ashore((R,C+1)) :- ashore((R,C)), not shaded((R,C)), grid(_,Columns), C < Columns.
ashore((R+1,1)) :- ashore((R,C)), not shaded((R,C)), grid(Rows,C), R < Rows.

% flooded(X): X is ashore, or beside a shaded cell that is flooded. Only the first shaded cell
% can start this spread, so it reaches just the shaded cells that are joined to that one.
flooded(X) :- ashore(X).
flooded(Y) :- flooded(X), shaded(X), adjacent(X,Y).

%! shaded islands
%! cut-off: some shaded cells are cut off from the others
:- shaded(X), not flooded(X).

% The shaded cells form one piece, joined by their sides: connectivity.lp for the other colour.
%
% Input   grid/2, cell(X), adjacent(X,Y), shaded(X)
% Output  constraints only

% Walk the grid in reading order up to the first shaded cell, and spread out from there.
ashore((1,1)).
ashore((R,C+1)) :- ashore((R,C)), not shaded((R,C)), grid(_,Columns), C < Columns.
ashore((R+1,1)) :- ashore((R,C)), not shaded((R,C)), grid(Rows,C), R < Rows.

flooded(X) :- ashore(X).
flooded(Y) :- flooded(X), shaded(X), adjacent(X,Y).

%! shaded islands
%! cut-off: some shaded cells are cut off from the others
:- shaded(X), not flooded(X).

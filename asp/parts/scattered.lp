% Shade cells as in Hitori: no two share a side, and the unshaded ones are all connected.
%
% Input   grid(Rows,Columns)
% Output  shaded(X), and what grid.lp defines

#include "grid.lp".
#include "connectivity.lp".

{ shaded(X) } :- cell(X).

%! touching: {X} and {Y} are both shaded
:- adjacent(X,Y), X < Y, shaded(X), shaded(Y).

% For the generator: shading wherever there is room leaves little in doubt.
#program pick.
wish(X) :- shaded(X).

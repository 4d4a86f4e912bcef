% Shade cells as in Hitori: no two share a side, and the unshaded ones are all connected.
%
% Input     grid(Rows,Columns)
% Output    shaded(X), and what grid.lp defines
% Constant  connectivity   see connectivity.lp

#include "grid.lp".
#include "connectivity.lp".

{ shaded(X) } :- cell(X).

%! touching: {X} and {Y} are both shaded
:- adjacent(X,Y), X < Y, shaded(X), shaded(Y).

% For the generator: shade as many cells as possible, as few numbers then pin the shading down.
#program pick.
wish(X) :- shaded(X).

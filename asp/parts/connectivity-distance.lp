% Connectivity by distance: label each unshaded cell with its number of steps from the root.
%
% Input     grid/2, adjacent(X,Y), shaded(X), and walked(X) from connectivity.lp
% Output    reached(X)     X is unshaded, and joined to the root
% Constant  connectivity   this model runs only if it is distance
%! part of: connectivity.lp

% within(X,D): X is at most D steps from the root. Each label rests on a smaller one, so nothing
% is circular and a SAT solver can take it. The price is cells x cells atoms.
within(X,0)   :- connectivity = distance, walked(X), not shaded(X).
within(X,D+1) :- within(X,D), longest(Most), D < Most.
within(Y,D+1) :- within(X,D), longest(Most), D < Most, adjacent(X,Y), not shaded(Y).

% No path needs more steps than there are other cells.
longest(Rows*Columns-1) :- connectivity = distance, grid(Rows,Columns).
reached(X) :- within(X,Most), longest(Most).

% Connectivity by recursion: spread from the root through unshaded cells.
%
% Input     adjacent(X,Y), shaded(X), and walked(X) from connectivity.lp
% Output    reached(X)     for an unshaded X: it is joined to the root
% Constant  connectivity   this model runs unless it is distance
%! part of: connectivity.lp

% An answer set holds only what can be derived, so the cells of an island cannot justify one
% another in a circle.
reached(X) :- connectivity != distance, walked(X).
reached(Y) :- connectivity != distance, reached(X), adjacent(X,Y), not shaded(X).

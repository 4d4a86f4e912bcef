% A minimum cell and its neighbors as bounds on one another.
%
% Input   what rules/minimum.lp reads and defines
% Output  constraints only
%! rests on: minimum.lp:minimum sudoku.lp:one-digit
%! stands in for: minimum.lp:minimum
%! fingerprint: 7d8a043b

#include "order.lp".

compared((X;Y)) :- is_minimum(X), adjacent(X,Y).

%! minimum: {X} is not less than {Y}
:- is_minimum(X), adjacent(X,Y), not is_minimum(Y), at_least(X,V), not at_least(Y,V+1).

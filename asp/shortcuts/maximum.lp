% A maximum cell and its neighbors as bounds on one another.
%
% Input   what rules/maximum.lp reads and defines
% Output  constraints only
%! rests on: maximum.lp:maximum sudoku.lp:one-digit
%! stands in for: maximum.lp:maximum
%! fingerprint: a6295d31

#include "order.lp".

compared((X;Y)) :- is_maximum(X), adjacent(X,Y).

%! maximum: {X} is not greater than {Y}
:- is_maximum(X), adjacent(X,Y), not is_maximum(Y), at_least(Y,V), not at_least(X,V+1).

% A thermometer as bounds: each cell is at least one more than the cell before it.
%
% Input   what rules/thermometer.lp reads and defines
% Output  constraints only
%! rests on: thermometer.lp:thermometer sudoku.lp:one-digit
%! stands in for: thermometer.lp:thermometer
%! fingerprint: 38404fcf

#include "order.lp".

compared(X) :- clue(I,thermometer), in_clue(I,X).

%! thermometer: the thermometer does not rise from {X} to {Y}
:- clue(I,thermometer), next_in(I,X,Y), at_least(X,V), not at_least(Y,V+1).

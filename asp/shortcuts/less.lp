% A sign as bounds: the larger cell is at least one more than the smaller.
%
% Input   what rules/less.lp reads and defines
% Output  constraints only
%! rests on: less.lp:less sudoku.lp:one-digit
%! stands in for: less.lp:less
%! fingerprint: bd186249

#include "order.lp".

compared(X) :- clue(I,less), in_clue(I,X).

%! less: {X} is not less than {Y}
:- clue(I,less), next_in(I,X,Y), at_least(X,V), not at_least(Y,V+1).

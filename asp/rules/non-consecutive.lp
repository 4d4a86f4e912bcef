% Cells that share a side do not hold consecutive digits, unless a dot joins them.
%
% With white dots, this is the rule that "all dots are given".
%
% Input   adjacent(X,Y), value(X,V), dotted(X,Y)
% Output  constraints only
%! kind: sudoku

#include "../parts/clues.lp".

%! non-consecutive: {X} and {Y} hold {V} and {V+1}
:- adjacent(X,Y), value(X,V), value(Y,V+1), not dotted(X,Y).

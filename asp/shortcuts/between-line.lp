% A between line as bounds: find out which end is the lower, and compare each cell with both.
%
% Input   what rules/between-line.lp reads and defines
% Output  constraints only
%! rests on: between-line.lp:between-line sudoku.lp:one-digit
%! stands in for: between-line.lp:between-line
%! fingerprint: 4faf786f

#include "order.lp".

compared(X) :- clue(I,between_line), in_clue(I,X).
line_rises(I) :- line_ends(I,A,B), value(A,V), at_least(B,V+1).
low_high(I,A,B) :- line_ends(I,A,B), line_rises(I).
low_high(I,B,A) :- line_ends(I,A,B), not line_rises(I).

%! between-line: {X} is not between {Low} and {High}
:- low_high(I,Low,High), line_inner(I,X), at_least(Low,V), not at_least(X,V+1).
%! between-line: {X} is not between {Low} and {High}
:- low_high(I,Low,High), line_inner(I,X), at_least(X,V), not at_least(High,V+1).

% The digits along a between line lie strictly between those in the circles at its ends.
%
% Input   value(X,V), and clue(I,between_line) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: between-line: END CELLS END
%! draw: between-line

#include "../clues.lp".
#include "../order.lp".

compared(X) :- clue(I,between_line), in_clue(I,X).
line_ends(I,A,B) :- clue(I,between_line), cells_in(I,N), clue_cell(I,1,A), clue_cell(I,N,B).
line_inner(I,X)  :- clue(I,between_line), cells_in(I,N), clue_cell(I,K,X), 1 < K < N.

line_rises(I) :- line_ends(I,A,B), value(A,V), at_least(B,V+1).
low_high(I,A,B) :- line_ends(I,A,B), line_rises(I).
low_high(I,B,A) :- line_ends(I,A,B), not line_rises(I).

%! between-line: {X} is not between {Low} and {High}
:- low_high(I,Low,High), line_inner(I,X), at_least(Low,V), not at_least(X,V+1).
%! between-line: {X} is not between {Low} and {High}
:- low_high(I,Low,High), line_inner(I,X), at_least(X,V), not at_least(High,V+1).

malformed(I,"it takes no value") :- clue(I,between_line), clue_value(I,_,_).

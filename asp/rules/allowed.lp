% A cell with small digits in it holds one of them.
%
% Input   value(X,V), and clue(I,allowed) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: allowed DIGITS: CELLS
%! draw: allowed
%! say: A cell with small digits in its middle holds one of them.

#include "../parts/clues.lp".

%! allowed: {X} holds {V}, which is not allowed there
:- clue(I,allowed), in_clue(I,X), value(X,V), not clue_value(I,_,V).

malformed(I,"list digits of the grid, with spaces between them") :-
    clue(I,allowed), clue_value(I,_,V), not digit(V).

% A minimum cell is less than each cell that shares a side with it and is not a minimum too.
%
% Input   adjacent(X,Y), value(X,V), and clue(I,minimum) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: minimum: CELLS
%! draw: minimum
%! shape: cell
%! say: A {color} cell with arrows that point inwards is less than each cell that shares a side with
%!      it and is not such a cell too.

#include "../parts/clues.lp".

is_minimum(X) :- clue(I,minimum), in_clue(I,X).

%! minimum: {X} is not less than {Y}
:- is_minimum(X), adjacent(X,Y), not is_minimum(Y), value(X,V), value(Y,W), V >= W.

% For the generator: a new minimum stands apart from any other.
#program describe.
:- new_clue(I,minimum), clue(I,_), in_clue(I,X), adjacent(X,Y), is_minimum(Y).

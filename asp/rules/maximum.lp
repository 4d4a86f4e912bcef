% A maximum cell is greater than each cell that shares a side with it and is not a maximum too.
%
% Input   adjacent(X,Y), value(X,V), and clue(I,maximum) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: maximum: CELLS
%! draw: maximum
%! shape: cell
%! say: A {color} cell with arrows that point outwards is greater than each cell that shares a side
%!      with it and is not such a cell too.

#include "../parts/clues.lp".

is_maximum(X) :- clue(I,maximum), in_clue(I,X).

%! maximum: {X} is not greater than {Y}
:- is_maximum(X), adjacent(X,Y), not is_maximum(Y), value(X,V), value(Y,W), V <= W.

% For the generator: a new maximum stands apart from any other.
#program describe.
:- new_clue(I,maximum), clue(I,_), in_clue(I,X), adjacent(X,Y), is_maximum(Y).

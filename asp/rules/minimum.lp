% A minimum cell is less than each cell that shares a side with it and is not a minimum too.
%
% Input   adjacent(X,Y), value(X,V), and clue(I,minimum) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: minimum: CELLS
%! draw: minimum

#include "../clues.lp".
#include "../order.lp".

is_minimum(X) :- clue(I,minimum), in_clue(I,X).
compared((X;Y)) :- is_minimum(X), adjacent(X,Y).

%! minimum: {X} is not less than {Y}
:- is_minimum(X), adjacent(X,Y), not is_minimum(Y), at_least(X,V), not at_least(Y,V+1).

malformed(I,"it takes no value") :- clue(I,minimum), clue_value(I,_,_).

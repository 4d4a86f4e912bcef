% Two clones hold the same digits in the same positions.
%
% Input   value(X,V), and clue(I,clone) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: clone: CELLS THEIR_CLONES
%! draw: clone
%! say: The two {color} shapes are clones: they hold the same digits in the same positions.
%! say: The clone of {first half} is {second half}, in that order.

#include "../parts/clues.lp".

% The first half of the cells is one shape, and the second half its copy.
clone_of(I,X,Y) :- clue(I,clone), cells_in(I,N), clue_cell(I,K,X), clue_cell(I,K+N/2,Y).
clone_of(I,Y,X) :- clone_of(I,X,Y).

%! clone: {X} holds {V}, but its clone {Y} does not
:- clone_of(I,X,Y), value(X,V), not value(Y,V).

malformed(I,"list the cells of one clone, then as many of the other") :-
    clue(I,clone), cells_in(I,N), N \ 2 = 1.

% All Xs and Vs are given: where none joins two cells that share a side, they add up to neither 5
% nor 10.
%
% Input   adjacent(X,Y), value(X,V)
% Output  constraints only
%! kind: sudoku
%! title: XV

#include "../parts/clues.lp".

lettered(X,Y) :- clue(I,xv), in_clue(I,X), in_clue(I,Y).

%! negative-xv: {X} and {Y} add up to {S} with no letter between them
:- adjacent(X,Y), X < Y, S = (5;10), value(X,V), value(Y,S-V), not lettered(X,Y).

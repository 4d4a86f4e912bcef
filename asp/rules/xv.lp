% Digits joined by an X add up to 10, and those joined by a V to 5.
%
% Input   value(X,V), and clue(I,xv) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: xv 10|5: CELL CELL
%! draw: xv
%! shape: pair
%! say: Digits joined by an X add up to 10, and those joined by a V to 5.
%! say: {unless negative-xv} Not all Xs and Vs are necessarily given.

#include "../parts/clues.lp".

%! xv: {X} holds {V}, and with {Y} does not make {S}
:- clue(I,xv), clue_value(I,1,S), in_clue(I,X), in_clue(I,Y), X != Y, value(X,V), not value(Y,S-V).

% For the generator: a new clue may be an X or a V.
#program describe.
{ clue_value(I,1,(10;5)) } = 1 :- new_clue(I,xv).

% Digits do not repeat in a cage, and add up to its total if it has one.
%
% Input   value(X,V), and clue(I,cage) with its cells and values
% Output  constraints only
%! kind: sudoku
%! title: Killer
%! clue: cage [SUM]: CELLS
%! draw: cage
%! shape: pieces 2-5
%! say: Digits do not repeat in a cage, and add up to its total if it has one.
%! say: One cage is made of {cells}.
%! say: The total of {cells} is {values}.

#include "../parts/clues.lp".

% parts/clues.lp forbids the repeats.
all_different(I) :- clue(I,cage).

% The X in "V,X" makes the digit of each cell count, even if two are equal.
%! any order
%! cage: the cage does not add up to {S}
:- clue(I,cage), clue_value(I,1,S), #sum { V,X : in_clue(I,X), value(X,V) } != S.

% For the generator: a new cage may have any total, and the rule above finds the true one.
#program describe.
{ clue_value(I,1,1..N*Cells) } = 1 :- new_clue(I,cage), cells_in(I,Cells), grid(N,N).

% The digits on the diagonal that an arrow outside the grid points along add up to its number.
% They may repeat.
%
% Input   value(X,V), and clue(I,little_killer) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: little-killer SUM: DIAGONAL
%! draw: little-killer
%! shape: diagonal

#include "../parts/clues.lp".

%! little-killer: the diagonal does not add up to {S}
:- clue(I,little_killer), clue_value(I,1,S), #sum { V,K : clue_cell(I,K,X), value(X,V) } != S.

% For the generator: a new clue may have any sum, and the rule above finds the true one.
#program describe.
{ clue_value(I,1,1..N*Cells) } = 1 :- new_clue(I,little_killer), cells_in(I,Cells), grid(N,N).

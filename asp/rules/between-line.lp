% The digits along a between line lie strictly between those in the circles at its ends.
%
% Input   value(X,V), and clue(I,between_line) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: between-line: END CELLS END
%! draw: between-line
%! shape: path 4-6
%! say: The digits along a thin {color} line lie strictly between those in the circles at its ends.
%! say: One such line runs through {cells}.

#include "../parts/clues.lp".

line_ends(I,A,B) :- clue(I,between_line), cells_in(I,N), clue_cell(I,1,A), clue_cell(I,N,B).
line_inner(I,X)  :- clue(I,between_line), cells_in(I,N), clue_cell(I,K,X), 1 < K < N.

% V is strictly between U and W just if the steps from U to V and from V to W go the same way.
%! between-line: {X} is not between {A} and {B}
:- line_ends(I,A,B), line_inner(I,X), value(A,U), value(X,V), value(B,W), (V-U) * (W-V) <= 0.

% A cell with a grey square holds an even digit.
%
% Input   value(X,V), and clue(I,even) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: even: CELLS
%! draw: even
%! shape: cell
%! say: A cell with a {color} square holds an even digit.
%! say: Such a square is in {cells}.

#include "../parts/clues.lp".

% "\" gives the remainder.
%! even: {X} holds {V}, which is not even
:- clue(I,even), in_clue(I,X), value(X,V), V \ 2 = 1.

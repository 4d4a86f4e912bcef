% A cell with a grey circle holds an odd digit.
%
% Input   value(X,V), and clue(I,odd) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: odd: CELLS
%! draw: odd
%! shape: cell
%! say: A cell with a {color} circle holds an odd digit.
%! say: Such a circle is in {cells}.

#include "../parts/clues.lp".

% "\" gives the remainder.
%! odd: {X} holds {V}, which is not odd
:- clue(I,odd), in_clue(I,X), value(X,V), V \ 2 = 0.

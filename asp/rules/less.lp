% A sign between two cells points at the smaller digit.
%
% Input   value(X,V), and clue(I,less) with its two cells, the smaller first
% Output  constraints only
%! kind: sudoku
%! title: Greater Than
%! clue: less: SMALLER_CELL LARGER_CELL
%! called: sign
%! draw: less
%! shape: pair
%! overridable

#include "../parts/clues.lp".

%! less: {X} is not less than {Y}
:- clue(I,less), next_in(I,X,Y), value(X,V), value(Y,W), V >= W.

% A sign between two cells points at the smaller digit.
%
% Input   value(X,V), and clue(I,less) with its two cells, the smaller first
% Output  constraints only
%! kind: sudoku
%! title: Greater Than
%! clue: less: SMALLER LARGER
%! called: sign
%! draw: less
%! shape: pair
%! overridable

#include "../parts/clues.lp".

%! less: {X} is not less than {Y}
:- clue(I,less), next_in(I,X,Y), value(X,V), value(Y,W), V >= W.

malformed(I,"it takes two cells, the smaller first") :- clue(I,less), not cells_in(I,2).
malformed(I,"it names a cell twice") :- clue(I,less), next_in(I,X,X).
malformed(I,"it takes no value") :- clue(I,less), clue_value(I,_,_).

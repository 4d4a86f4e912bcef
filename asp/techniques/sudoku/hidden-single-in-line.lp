% A digit has only one place left in a row, a column or any other house.
%
% Input   digit(V), in_house(X,H)
% Output  one_of/3; see docs/techniques.md
%! weight: 1.2
%! in_line(H,V): In {H}, {V} has only one place left.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: fd2d8cbb

#include "houses.lp".

is_box(box(B)) :- full(box(B)).
one_of(in_line(H,V),X,V) :- full(H), not is_box(H), in_house(X,H), digit(V).

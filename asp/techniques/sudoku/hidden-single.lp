% A digit has only one place left in a box.
%
% Input   digit(V), in_house(X,H)
% Output  one_of/3; see docs/techniques.md
%! weight: 1.0
%! in_box(H,V): In {H}, {V} has only one place left.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: a6e466a2

#include "houses.lp".

one_of(in_box(box(B),V),X,V) :- full(box(B)), in_house(X,box(B)), digit(V).

% Digits do not repeat in an extra region.
%
% Input   value(X,V), and clue(I,extra_region) with its cells
% Output  in_house(X,H)
%! kind: sudoku
%! clue: extra-region: CELLS
%! draw: extra-region
%! say: Digits do not repeat in a {color} region.
%! say: One such region is made of {cells}.

#include "../parts/clues.lp".

% latin.lp forbids repeats in any house.
in_house(X,extra_region(I)) :- clue(I,extra_region), in_clue(I,X).

malformed(I,"it has more cells than there are digits") :-
    clue(I,extra_region), grid(N,N), #count { X : in_clue(I,X) } > N.

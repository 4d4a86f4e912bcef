% All places for a digit in one house lie in a second, so it leaves the rest of the second.
%
% Input   the houses and the digits
% Output  needs(Why,Name,Set), within(Why,Name,Set)
%! weight: 2.0
%! sets: 1
%! locked(H,V,G): In {H}, every place for {V} is also in {G}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 43729bea

#include "sets.lp".

overlap(H,G) :- full(H), any_house(G), G != H, #count { X : in_house(X,H), in_house(X,G) } > 1.
needs(locked(H,V,G),H,places(H,V)) :- overlap(H,G), digit(V).
within(locked(H,V,G),G,places(G,V)) :- overlap(H,G), digit(V).

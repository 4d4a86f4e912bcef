% All places for a digit in one house lie in a second, so it leaves the rest of the second.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 2.0
%! locked(H,V,G): In {H}, every place for {V} is also in {G}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: e51fe186

#include "counts.lp".

% The second house is one of those that the first place lies in.
later(H,V,Y) :- spot(H,V,X), spot(H,V,Y), X < Y.
overlap(H,V,G) :- missing(H,V), spot(H,V,X), not later(H,V,X), in_house(X,G), G != H.
escapes(H,V,G) :- overlap(H,V,G), spot(H,V,X), not in_house(X,G).
locked(H,V,G) :- overlap(H,V,G), not escapes(H,V,G).

remove(locked(H,V,G),Y,V) :- locked(H,V,G), spot(G,V,Y), not in_house(Y,H).
uses(locked(H,V,G),X,V) :- remove(locked(H,V,G),_,_), in_house(X,H).

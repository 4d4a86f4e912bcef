% All places for a digit in one house lie in a second, so it leaves the rest of the second.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/2; see docs/steps.md
%! weight: 2.0
%! locked(H,V,G): In {H}, every place for {V} is also in {G}.

#include "counts.lp".

overlap(H,V,G) :- spot(H,V,X), in_house(X,G), G != H.
locked(H,V,G) :- overlap(H,V,G), in_house(X,G) : spot(H,V,X).

remove(locked(H,V,G),Y,V) :- locked(H,V,G), spot(G,V,Y), not in_house(Y,H).
uses(locked(H,V,G),X) :- remove(locked(H,V,G),_,_), in_house(X,H).

% Under a neighbor rule, a digit may have only one partner, as 1 has 2 and 9 has 8. Wherever it
% goes in a house, that partner lies beside it, and so in no cell that sees all such places.
%
% Input   candidate(X,V), adjacent(X,Y), in_house(X,H), partner_digits(Rule,V,W)
% Output  remove/3, uses/3; see docs/steps.md
%! weight: 2.3
%! pair(H,V,W): The {V} of {H} needs a {W} beside it, so no {W} fits in a cell that sees all such places.

#include "counts.lp".
#include "partners.lp".

sole_partner(V,W) :- partner_digits(Rule,V,W), #count { U : partner_digits(Rule,V,U) } = 1.
pair_place(H,V,W,Y) :- sole_partner(V,W), places(H,V,_), spot(H,V,X), adjacent(X,Y), could_hold(Y,W).
pair_sees(Y,W,Z) :- pair_place(_,_,W,Y), in_house(Y,G), spot(G,W,Z), Z != Y.
pair_suspect(H,V,W,Z) :- pair_place(H,V,W,Y), pair_sees(Y,W,Z).

remove(pair(H,V,W),Z,W) :- pair_suspect(H,V,W,Z), pair_sees(Y,W,Z) : pair_place(H,V,W,Y).
uses(pair(H,V,W),X,V) :- remove(pair(H,V,W),_,_), in_house(X,H).
uses(pair(H,V,W),Y,W) :- remove(pair(H,V,W),_,_), spot(H,V,X), adjacent(X,Y).

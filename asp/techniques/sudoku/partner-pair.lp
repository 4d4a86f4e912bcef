% Under a neighbor rule, a digit may have only one partner, as 1 has 2 and 9 has 8. Wherever it
% goes in a house, that partner lies beside it. If that is always in one house, it is nowhere else there.
%
% Input   candidate(X,V), adjacent(X,Y), in_house(X,H), partner_digits(Rule,V,W)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 2.3
%! pair(H,V,W,G): Wherever the {V} of {H} goes, the {W} beside it is in {G}, and is its only one.

#include "counts.lp".
#include "partners.lp".

sole_partner(V,W) :- partner_digits(Rule,V,W), #count { U : partner_digits(Rule,V,U) } = 1.
pair_place(H,V,W,Y) :- sole_partner(V,W), missing(H,V), spot(H,V,X), adjacent(X,Y), could_hold(Y,W).
pair_near(H,V,W,G) :- pair_place(H,V,W,Y), in_house(Y,G).
pair_escapes(H,V,W,G) :- pair_near(H,V,W,G), pair_place(H,V,W,Y), not in_house(Y,G).
pair_house(H,V,W,G) :- pair_near(H,V,W,G), not pair_escapes(H,V,W,G).

remove(pair(H,V,W,G),Z,W) :- pair_house(H,V,W,G), spot(G,W,Z), not pair_place(H,V,W,Z).
uses(pair(H,V,W,G),X,V) :- remove(pair(H,V,W,G),_,_), in_house(X,H).
uses(pair(H,V,W,G),Y,W) :- remove(pair(H,V,W,G),_,_), spot(H,V,X), adjacent(X,Y).

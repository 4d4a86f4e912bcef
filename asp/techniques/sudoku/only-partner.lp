% Under a neighbor rule, a placed digit has only one neighbor left that could be its partner.
%
% Input   known(X,V), open(X), candidate(X,V), adjacent(X,Y), partner_digits(Rule,V,W)
% Output  remove/3, uses/2; see docs/steps.md
%! weight: 1.8
%! needs(Rule,X,V,Y): The {V} in {X} needs a {Rule} partner, and only {Y} can hold one.

#include "partners.lp".

needs(Rule,X,V,Y) :- known(X,V), partner_at(Rule,X,V,Y), open(Y),
    #count { Z : partner_at(Rule,X,V,Z) } = 1.

remove(needs(Rule,X,V,Y),Y,W) :- needs(Rule,X,V,Y), candidate(Y,W), not partner_digits(Rule,V,W).
uses(needs(Rule,X,V,Y),X) :- needs(Rule,X,V,Y).
uses(needs(Rule,X,V,Y),Z) :- needs(Rule,X,V,Y), adjacent(X,Z).

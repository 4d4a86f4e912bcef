% Under a neighbor rule, only one neighbor could be a cell's partner, whatever the cell holds.
%
% Input   known(X,V), open(X), candidate(X,V), adjacent(X,Y), partner_digits(Rule,V,W)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 1.8
%! needs(Rule,X,Y): {X} is {Left}, and only {Y} can hold its {Rule} partner.

#include "partners.lp".

supplier(Rule,X,Y) :- partner_at(Rule,X,_,Y).
needs(Rule,X,Y) :- supplier(Rule,X,Y), open(Y), #count { Z : supplier(Rule,X,Z) } = 1.
suits(Rule,X,W) :- needs(Rule,X,_), could_hold(X,V), partner_digits(Rule,V,W).

remove(needs(Rule,X,Y),Y,W) :- needs(Rule,X,Y), candidate(Y,W), not suits(Rule,X,W).
uses(needs(Rule,X,Y),X) :- needs(Rule,X,Y).
uses(needs(Rule,X,Y),Z,W) :- needs(Rule,X,Y), adjacent(X,Z), Z != Y, suits(Rule,X,W).

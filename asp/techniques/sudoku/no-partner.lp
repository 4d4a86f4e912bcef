% Under a neighbor rule, a candidate goes if no neighbor could hold a partner for it.
%
% Input   candidate(X,V), adjacent(X,Y), partner_digits(Rule,V,W)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 1.6
%! lonely(Rule,X): In {X}, {Lost} would have no {Rule} partner beside it.

#include "partners.lp".

remove(lonely(Rule,X),X,V) :- candidate(X,V), partner_digits(Rule,V,_), not partner_at(Rule,X,V,_).
uses(lonely(Rule,X),Y,W) :- remove(lonely(Rule,X),_,V), adjacent(X,Y), partner_digits(Rule,V,W).

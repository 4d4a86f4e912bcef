% Under a neighbor rule, only one digit can be a placed digit's partner. It lies beside that
% cell, and so in no cell that sees all of its places there.
%
% Input   known(X,V), candidate(X,V), adjacent(X,Y), in_house(X,H), partner_digits(Rule,V,W)
% Output  remove/3, uses/2; see docs/techniques.md
%! weight: 3.1
%! beside(Rule,X,V,W): The {V} in {X} can have no {Rule} partner but a {W}, so a {W} lies beside it.

#include "partners.lp".

offer(Rule,X,V,Y,W) :- known(X,V), partner_digits(Rule,V,W), adjacent(X,Y), could_hold(Y,W).
beside(Rule,X,V,W) :- offer(Rule,X,V,_,W), #count { U : offer(Rule,X,V,_,U) } = 1.
shares_house(Y,Z) :- beside(Rule,X,V,W), offer(Rule,X,V,Y,W), in_house(Y,H), in_house(Z,H), Y != Z.

remove(beside(Rule,X,V,W),Z,W) :- beside(Rule,X,V,W), candidate(Z,W),
    shares_house(Y,Z) : offer(Rule,X,V,Y,W).
uses(beside(Rule,X,V,W),(X;Y)) :- remove(beside(Rule,X,V,W),_,_), adjacent(X,Y).

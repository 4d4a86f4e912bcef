% Shared by the techniques for neighbor rules. It has no weight, so it is not one itself.
%
% Input   known(X,V), candidate(X,V), adjacent(X,Y), partner_digits(Rule,V,W)
% Output  could_hold(X,V)         V is placed in X, or is a candidate there
%         partner_at(Rule,X,V,Y)  if X holds V, its neighbor Y could hold a partner

could_hold(X,V) :- known(X,V), partner_digits(_,V,_).
could_hold(X,V) :- candidate(X,V), partner_digits(_,V,_).
could_partner(Rule,Y,V) :- could_hold(Y,W), partner_digits(Rule,V,W).
partner_at(Rule,X,V,Y) :- could_hold(X,V), adjacent(X,Y), could_partner(Rule,Y,V).

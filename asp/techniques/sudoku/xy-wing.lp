% Whichever of its two digits a cell takes, one of two cells in its view gets the same third.
%
% Input   open(X), candidate(X,V), in_house(X,H)
% Output  remove/3, uses/2; see docs/techniques.md
%! weight: 3.4
%! xy(P,X,Y,U,V,W): If {P} is {U}, {X} is {W}; if it is {V}, {Y} is {W}. No cell that sees both is {W}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 488a2680

#include "counts.lp".

either(X,V,W) :- options(X,2), candidate(X,V), candidate(X,W), V != W.
in_sight(X,Y) :- options(X,2), in_house(X,H), in_house(Y,H), open(Y), X != Y.
xy(P,X,Y,U,V,W) :- either(P,U,V), U < V,
    in_sight(P,X), either(X,U,W), W != V, in_sight(P,Y), either(Y,V,W).

remove(xy(P,X,Y,U,V,W),Z,W) :- xy(P,X,Y,U,V,W), in_sight(X,Z), in_sight(Y,Z), candidate(Z,W).
uses(xy(P,X,Y,U,V,W),(P;X;Y)) :- xy(P,X,Y,U,V,W).

% Two digits have the same two places in a house, so those cells hold nothing else.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 2.4
%! hidden2(H,V,W,X,Y): In {H}, {V} and {W} fit only in {X} and {Y}, so they fill both.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 0ff04f3f

#include "counts.lp".

twice(H,V,X,Y) :- places(H,V,2), spot(H,V,X), spot(H,V,Y), X < Y.
hidden2(H,V,W,X,Y) :- twice(H,V,X,Y), twice(H,W,X,Y), V < W.

remove(hidden2(H,V,W,X,Y),Z,U) :- hidden2(H,V,W,X,Y), Z = (X;Y), candidate(Z,U), U != V, U != W.
uses(hidden2(H,V,W,X,Y),Z,(V;W)) :- hidden2(H,V,W,X,Y), in_house(Z,H).

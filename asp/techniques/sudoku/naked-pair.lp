% Two cells of a house have the same two candidates, so those digits leave its other cells.
%
% Input   open(X), candidate(X,V), in_house(X,H)
% Output  remove/3, uses/2; see docs/techniques.md
%! weight: 2.2
%! naked2(H,X,Y,V,W): {X} and {Y} can hold only {V} and {W}, so they use both up in {H}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: c25d8a05

#include "counts.lp".

two(X,V,W) :- options(X,2), candidate(X,V), candidate(X,W), V < W.
naked2(H,X,Y,V,W) :- two(X,V,W), two(Y,V,W), X < Y, in_house(X,H), in_house(Y,H).

remove(naked2(H,X,Y,V,W),Z,U) :- naked2(H,X,Y,V,W), U = (V;W), spot(H,U,Z), Z != X, Z != Y.
uses(naked2(H,X,Y,V,W),(X;Y)) :- naked2(H,X,Y,V,W).

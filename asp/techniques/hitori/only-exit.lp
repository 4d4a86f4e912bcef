% An unshaded cell with one neighbor left keeps that neighbor unshaded.
%
% Input   known(X,V), open(X), adjacent(X,Y), grid(Rows,Columns)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.5
%! walled(X): {X} has only one way out left.
%! rests on: hitori.lp:repeat hitori.lp:touching hitori.lp:all-shaded connectivity.lp:cut-off
%! fingerprint: a13e1176

% In a grid of three cells or fewer, one unshaded cell can be all there is.
roomy :- grid(Rows,Columns), Rows * Columns > 3.

place(walled(X),Y,0) :- roomy, open(Y), adjacent(Y,X), known(X,0),
    known(Z,1) : adjacent(X,Z), Z != Y.
uses(walled(X),(X;Z)) :- place(walled(X),Y,_), adjacent(X,Z), Z != Y.

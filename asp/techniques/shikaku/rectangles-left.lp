% Draw what all the rectangles that a number can still have agree on.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 1.0
%! says: No other way is left for the rectangle of the {N} in {X}.
%! rests on: shikaku.lp:rectangle division.lp:stray-border division.lp:missing-border
%! implies: division.lp:stray-border division.lp:missing-border
%! fingerprint: 2ae2d574

% The same rules of borders, but told of one number at a time.
misdrawn(X) :- in_region(A,X), in_region(B,X), border(A,B).
misdrawn(X) :- in_region(A,X), adjacent(A,B), not in_region(B,X), not border(A,B), not border(B,A).

%! rectangle-left: the {N} in {X} has no rectangle left
:- number(X,N), misdrawn(X).

% A line must not close the loop, or be cut off, while some of the drawing lies elsewhere.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 1.7
%! rests on: loop.lp:second-loop
%! implies: loop.lp:second-loop
%! for any: point/2 segment/2
%! fingerprint: cb5fa2d6

% loop.lp traces the drawing from its first point, which a player seldom knows. Any point will do.
{ anchor(loop,P) } :- on_loop(P).
retraced(P) :- anchor(loop,P).
retraced(Q) :- retraced(P), joined(P,Q).

%! loops
%! second-loop: the line at {P} is cut off from the rest, so there is more than one loop
:- on_loop(P), not retraced(P).

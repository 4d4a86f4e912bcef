% The drawn segments form exactly one closed loop, which never branches or crosses itself.
% An empty drawing is no loop.
%
% Input   point(K,P)     P is the K-th point, counted from 1 with no gaps; any order will do
%         segment(P,Q)   a segment is drawn between P and Q; give it one way round
% Output  joined(P,Q)    the same, both ways round
%         on_loop(P)     the loop passes through P
% Run     as part of line-loop.lp or border-loop.lp

joined(P,Q; Q,P) :- segment(P,Q).
on_loop(P) :- joined(P,_).

% Two segments meet at each point that is used, so all that is drawn is closed loops.
%! loose-end: the loop has a loose end at {P}
:- on_loop(P), #count { Q : joined(P,Q) } < 2.

%! obvious
%! branch: the loop branches or crosses itself at {P}
:- point(_,P), #count { Q : joined(P,Q) } > 2.

%! no-loop: no loop is drawn
:- not on_loop(_).

% passed(K): the first K points are all off the loop.
passed(0).
passed(K) :- passed(K-1), point(K,P), not on_loop(P).

% Trace the drawing from the first point that is on it. An answer set holds only what can be
% derived, so the points of a second loop cannot justify one another in a circle.
traced(P) :- passed(K-1), point(K,P).
traced(Q) :- traced(P), joined(P,Q).

%! loops
%! second-loop: the line at {P} is cut off from the rest, so there is more than one loop
:- on_loop(P), not traced(P).

% A loop parts its inside from its outside, so every line across the grid meets it an even number
% of times.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 2.6
%! rests on: loop.lp:loose-end loop.lp:branch line-loop.lp:line/2
%! for any: off_limits/1
%! fingerprint: 15d78216

% flanks(X,Y,P,Q): a line from X to Y would pass between the corners P and Q. One on the rim of the
% grid is never inside.
flanks((R,C),(R,C+1),corner(R,C+1),corner(R+1,C+1)) :- adjacent((R,C),(R,C+1)).
flanks((R,C),(R+1,C),corner(R+1,C),corner(R+1,C+1)) :- adjacent((R,C),(R+1,C)).
{ inside(corner(R,C)) } :- cell((R,C)), R > 1, C > 1.

%! inside-outside: the line {side(X,Y)} has the inside of the loop on both sides
:- flanks(X,Y,P,Q), line(X,Y), inside(P), inside(Q).
%! inside-outside: the line {side(X,Y)} has the outside of the loop on both sides
:- flanks(X,Y,P,Q), line(X,Y), not inside(P), not inside(Q).
%! inside-outside: the inside of the loop meets its outside {side(X,Y)}
:- flanks(X,Y,P,Q), not line(X,Y), (A,B) = (P,Q; Q,P), inside(A), not inside(B).

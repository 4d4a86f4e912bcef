% A loop parts its inside from its outside, so every line across the grid meets it an even number
% of times.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 2.6
%! rests on: loop.lp:loose-end loop.lp:branch border-loop.lp:border/2
%! fingerprint: 96e381c8

% A cell that is off the grid is never inside.
{ inside(X) } :- cell(X).

%! inside-outside: the border {side(X,Y)} has the inside of the loop on both sides
:- border(X,Y), inside(X), inside(Y).
%! inside-outside: the border {side(X,Y)} has the outside of the loop on both sides
:- border(X,Y), not inside(X), not inside(Y).
%! inside-outside: the inside of the loop meets its outside {side(X,Y)}
:- side_of(_,X,Y), not border(X,Y), (A,B) = (X,Y; Y,X), inside(A), not inside(B).

% A cell that would cut the sea in two if it were land is sea.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 2.5
%! by trying
%! rests on: sea.lp:cut-off
%! implies: sea.lp:cut-off
%! fingerprint: 84ac186d

% sea.lp floods from the first shaded cell, which a player seldom knows. Any shaded cell will do.
{ anchor(sea,X) } :- shaded(X).
sailed(X) :- anchor(sea,X).
sailed(Y) :- sailed(X), shaded(X), adjacent(X,Y).

%! cut-off: the shaded cell {X} is cut off from others
:- shaded(X), not sailed(X).

% Each set of cells that a kind names is in one piece, joined by their sides. It may be empty.
%
% Input      grid(Rows,Columns)
%            member(Set,X)   from the kind: cell X is in Set, as in member(wall,X) :- shaded(X).
% Output     a constraint, and what grid.lp defines
% Constants  none

#include "grid.lp".

% Walk the grid in reading order up to the set's first member.
none_before(Set,(1,1))   :- member(Set,_).
none_before(Set,(R,C+1)) :- none_before(Set,(R,C)), not member(Set,(R,C)), cell((R,C+1)).
none_before(Set,(R+1,1)) :- none_before(Set,(R,C)), not member(Set,(R,C)), grid(Rows,C), R < Rows.

% Spread from there through the set. An answer set holds only what can be derived, so the cells
% of a second piece cannot justify one another in a circle.
joined_to_first(Set,X) :- none_before(Set,X), member(Set,X).
joined_to_first(Set,Y) :- joined_to_first(Set,X), adjacent(X,Y), member(Set,Y).

%! one-piece: {X} is cut off from the rest of {Set}
:- member(Set,X), not joined_to_first(Set,X).

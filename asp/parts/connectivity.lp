% The unshaded cells form one piece, joined by their sides. Two models, with the same answers.
%
% Input     grid/2, cell(X), adjacent(X,Y), shaded(X)
% Output    constraints only
% Constant  connectivity   reach or distance. With lazy, plain clingo runs reach, and our tools
%                          check each answer for islands instead: see docs/research.md.
% Run       as part of hitori.lp

%! choices: reach distance lazy
%! other tools: reach
#const connectivity = reach.

% Walk the grid in reading order up to the first unshaded cell: that is the root.
walked((1,1)).
walked((R,C+1)) :- walked((R,C)), shaded((R,C)), grid(_,Columns), C < Columns.
walked((R+1,1)) :- walked((R,C)), shaded((R,C)), grid(Rows,C), R < Rows.

% reach: spread from the root through unshaded cells. An answer set holds only what can be
% derived, so the cells of an island cannot justify one another in a circle.
reached(X) :- connectivity != distance, walked(X).
reached(Y) :- connectivity != distance, reached(X), adjacent(X,Y), not shaded(X).

% distance: within(X,D) means that X is at most D steps from the root. Each label rests on a
% smaller one, so nothing is circular and a SAT solver can take it. The price is cells x cells atoms.
within(X,0)   :- connectivity = distance, walked(X), not shaded(X).
within(X,D+1) :- within(X,D), longest(Most), D < Most.
within(Y,D+1) :- within(X,D), longest(Most), D < Most, adjacent(X,Y), not shaded(Y).
longest(Rows*Columns-1) :- connectivity = distance, grid(Rows,Columns).
reached(X) :- within(X,Most), longest(Most).

%! islands
%! cut-off: part of the grid is cut off from the other unshaded cells
:- cell(X), not shaded(X), not reached(X).

% The unshaded cells form one piece, joined by their sides.
%
% Input     grid/2, cell(X), adjacent(X,Y), shaded(X)
% Output    constraints only
% Constant  connectivity   the model: reach or distance, which give the same answers. With lazy,
%                          plain clingo runs reach, and our tools check each answer for islands
%                          instead: see docs/research.md.
% Run       as part of hitori.lp

%! choices: reach distance lazy
%! other tools: reach
#const connectivity = reach.

% Walk the grid in reading order up to the first unshaded cell: that is the root.
walked((1,1)).
walked((R,C+1)) :- walked((R,C)), shaded((R,C)), grid(_,Columns), C < Columns.
walked((R+1,1)) :- walked((R,C)), shaded((R,C)), grid(Rows,C), R < Rows.

% Each model derives reached(X) for the unshaded cells that are joined to the root.
#include "connectivity-reach.lp".
#include "connectivity-distance.lp".

%! islands
%! cut-off: part of the grid is cut off from the other unshaded cells
:- cell(X), not shaded(X), not reached(X).

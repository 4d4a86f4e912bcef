% The grid is divided into regions: each cell lies in exactly one, and a border runs wherever two
% of them meet, and nowhere else.
%
% Input   grid(Rows,Columns)
%         in_region(X,Name)   from the kind: cell X lies in the region of this name, which is any term
% Output  border(X,Y)         X and Y share a side and lie in different regions; X is the earlier
%                             in reading order. The rim of the grid has no borders.
% Run     as part of a kind, such as shikaku.lp
%! draw: walls
%
% A kind may guess in_region, and the borders follow. It is better to derive it from the borders,
% as then a wrong drawing breaks a particular rule. Cells of one name need not be connected, unless
% the kind says so.

#include "grid.lp".

{ border(X,Y) } :- adjacent(X,Y), X < Y.

%! no-region: {X} lies in no region that the rules allow
:- cell(X), not in_region(X,_).

%! overlap: {X} lies in more than one region
:- cell(X), #count { Name : in_region(X,Name) } > 1.

%! stray-border: the border {side(X,Y)} lies inside a region
:- border(X,Y), in_region(X,Name), in_region(Y,Name).

% Either constraint would do. With both, a region spreads through an open side in both directions.
%! missing-border: the region of {X} runs on into {Y}, which cannot be part of it
:- in_region(X,Name), adjacent(X,Y), X < Y, not in_region(Y,Name), not border(X,Y).
%! missing-border: the region of {Y} runs on into {X}, which cannot be part of it
:- in_region(Y,Name), adjacent(X,Y), X < Y, not in_region(X,Name), not border(X,Y).

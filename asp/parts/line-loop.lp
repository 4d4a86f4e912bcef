% One closed loop runs through the centres of cells, and never branches or crosses itself.
%
% Input   grid(Rows,Columns)
%         off_limits(X)   optional, from the kind: the loop may not enter cell X
% Output  line(X,Y)       the loop joins the centres of X and Y; X is the earlier in reading order
%         joined(X,Y)     the same, both ways round
%         on_loop(X)      the loop passes through X
% Run     as part of a kind, such as yajilin.lp

#include "grid.lp".
#include "loop.lp".
#defined off_limits/1.

{ line(X,Y) } :- adjacent(X,Y), X < Y, not off_limits(X), not off_limits(Y).

% For loop.lp, the points are the cells.
point((R-1)*Columns + C, (R,C)) :- cell((R,C)), grid(_,Columns).
segment(X,Y) :- line(X,Y).

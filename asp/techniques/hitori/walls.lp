% Shared by the techniques about cutting the grid. It has no weight, so it is not one itself.
% Shaded cells that meet at corners make a wall. A wall cuts the grid when it closes a loop
% or runs from edge to edge.
%
% Input   known(X,1) for shaded, known(X,0) for unshaded, open(X), number(X,V), grid/2
% Output  cuts(X)         shading X would cut the grid
%         closes(X,Y)     the shaded cell Y, at a corner of X, is part of that wall
%         touches(X,Y)    Y is shaded and meets X at a corner
%         has_twin(X)     X could cut, and an equal number in its line is not shaded yet

near(X) :- open(X).
near(X) :- known(X,1).
touches((R,C),Y) :- near((R,C)), Y = (R+(-1;1),C+(-1;1)), known(Y,1).
on_edge((R,C)) :- near((R,C)), grid(Rows,Columns), (R-1)*(Rows-R)*(C-1)*(Columns-C) = 0.

% A shaded cell is anchored if its wall reaches the edge.
anchored(Y) :- known(Y,1), on_edge(Y).
anchored(Z) :- anchored(Y), touches(Y,Z).

% Walls that do not reach the edge are followed only from where they could close a loop.
fork(X,Y,Z) :- open(X), touches(X,Y), touches(X,Z), Y < Z.
joined(Y,Y) :- fork(_,Y,_), not anchored(Y).
joined(Y,Z) :- joined(Y,X), touches(X,Z).

closes(X,(Y;Z)) :- fork(X,Y,Z), joined(Y,Z).
closes(X,(Y;Z)) :- fork(X,Y,Z), anchored(Y), anchored(Z).
closes(X,Y) :- open(X), on_edge(X), touches(X,Y), anchored(Y).

cuts(X) :- closes(X,_).
% A grid one cell wide is cut by any cell but its ends.
cuts((1,C)) :- open((1,C)), grid(1,Columns), 1 < C, C < Columns.
cuts((R,1)) :- open((R,1)), grid(Rows,1), 1 < R, R < Rows.

has_twin((R,C)) :- cuts((R,C)), number((R,C),V), number((R,D),V), D != C, not known((R,D),1).
has_twin((R,C)) :- cuts((R,C)), number((R,C),V), number((S,C),V), S != R, not known((S,C),1).

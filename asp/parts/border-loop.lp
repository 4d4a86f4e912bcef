% One closed loop runs along the sides of cells, and never branches or crosses itself.
%
% Input   grid(Rows,Columns)
% Output  border(X,Y)           the loop runs between X and Y; X is the earlier in reading order.
%                               On the rim, one of the two is just off the grid.
%         side_of(Z,X,Y)        the side between X and Y is one of the four round cell Z
%         on_loop(corner(R,C))  the loop passes the top left corner of (R,C)
% Run     as part of a kind, such as slitherlink.lp
%! draw: dots

#include "grid.lp".
#include "loop.lp".

side_of((R,C),(R-1,C),(R,C)) :- cell((R,C)).
side_of((R,C),(R,C-1),(R,C)) :- cell((R,C)).
side_of((R,C),(R,C),(R,C+1)) :- cell((R,C)).
side_of((R,C),(R,C),(R+1,C)) :- cell((R,C)).

{ border(X,Y) } :- side_of(_,X,Y).

% For loop.lp, the points are the corners. The top side of a cell and its left side both start
% at its top left corner.
point((R-1)*(Columns+1) + C, corner(R,C)) :- grid(Rows,Columns), R = 1..Rows+1, C = 1..Columns+1.
segment(corner(R,C),corner(R,C+1)) :- border((R-1,C),(R,C)).
segment(corner(R,C),corner(R+1,C)) :- border((R,C-1),(R,C)).

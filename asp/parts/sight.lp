% Lines of sight: which cells a cell sees along its row and column.
%
% Input      grid(Rows,Columns)
%            viewer(X)       from the kind: the cells whose view matters
%            opaque(X)       from the kind: X stops the view, as in opaque(X) :- shaded(X).
% Output     sees(X,Y)       viewer X sees Y. It sees neither itself nor an opaque cell.
%            view(X,Way,Y)   Y is X, or X sees it in that direction; Way is (0,1) for rightwards
%            what grid.lp defines
% Constants  none

#include "grid.lp".
#defined viewer/1. #defined opaque/1.

% A view starts at the viewer, even an opaque one, and goes on a step at a time.
view(X,Way,X) :- viewer(X), Way = (0,1; 0,-1; 1,0; -1,0).
view(X,(A,B),Y) :- view(X,(A,B),(R,C)), Y = (R+A,C+B), cell(Y), not opaque(Y).

sees(X,Y) :- view(X,_,Y), Y != X.

% The cells of a rectangular grid, and which of them share a side.
%
% Input   grid(Rows,Columns)   exactly one
% Output  cell(X)              X = (Row,Column), counted from 1 at the top left
%         adjacent(X,Y)        X and Y share a side; holds both ways round
% Run     as part of a kind, such as hitori.lp or sudoku.lp

cell((1..Rows,1..Columns)) :- grid(Rows,Columns).

adjacent((R,C),(R,C+1)) :- cell((R,C)), grid(_,Columns), C < Columns.
adjacent((R,C),(R+1,C)) :- cell((R,C)), grid(Rows,_), R < Rows.
adjacent((R,C),(R,C-1)) :- cell((R,C)), C > 1.
adjacent((R,C),(R-1,C)) :- cell((R,C)), R > 1.

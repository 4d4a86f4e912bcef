% Slitherlink: join neighboring dots, across or down, to draw one closed loop that never branches,
% crosses or touches itself. A number says how many of the four sides of its cell are on the loop.
%
% Input   grid(Rows,Columns)
%         number(X,N)   cell X = (Row,Column) shows N, from 0 to 4
% Output  border(X,Y)   the loop runs between X and Y, one of which may be just off the grid
% Run     clingo asp/slitherlink.lp instances/kinds/slitherlink.lp 2
%! also called: loopy, fences
%! size: 7
%! symmetry: rotate180
%! numbers: from 0

% This part guesses the borders, and makes them one loop.
#include "parts/border-loop.lp".
#defined number/2.

%! sides: the number of sides of {Z} on the loop is not {N}
:- number(Z,N), #count { X,Y : side_of(Z,X,Y), border(X,Y) } != N.

#show border/2.

% For the generator: any cell may show a number, and the rule above picks the true one.
#program describe.
{ number(X,0..3) } 1 :- cell(X).

% Heyawake: heavy walls divide the grid into rooms. Shade cells so that a room with a number has
% that many shaded; the number's own cell may be one. No two shaded cells share a side, the unshaded
% cells are all connected by their sides, and no straight line of unshaded cells crosses two walls.
%
% Input     grid(Rows,Columns)
%           region(X,B)    cell X = (Row,Column) lies in room B
%           clue(I,room)   with any one cell of the room, and the room's number
% Output    shaded(X)
% Constant  connectivity   see parts/connectivity.lp
% Run       clingo asp/heyawake.lp instances/kinds/heyawake.lp 2
%! size: 8
%! regions: rectangles
%! clue: room N: CELL
%! draw: room
%! shape: region

% The first part guesses the shading, keeps shaded cells apart and connects the others.
#include "parts/scattered.lp".
#include "parts/clues.lp".
#defined region/2.

%! room: the room of {X} does not have {N} shaded
:- clue(I,room), clue_value(I,1,N), clue_cell(I,1,X), region(X,B),
   #count { Y : region(Y,B), shaded(Y) } != N.

% A way (A,B) is one step: (0,1) to the right, or (1,0) down.
% wall(X,Way): the step from X leads into another room.
% stretch(X,Way,K): after that wall, the line goes on for K cells with no further wall between them.
wall((R,C),(A,B)) :- (A,B) = (0,1;1,0), region((R,C),P), region((R+A,C+B),Q), P != Q.
stretch(X,Way,1) :- wall(X,Way).
stretch((R,C),(A,B),K+1) :- stretch((R,C),(A,B),K), Y = (R+K*A,C+K*B), cell(Y), not wall(Y,(A,B)).

% If a second wall comes next, the cells from before the first to after the second are not all unshaded.
%! three-rooms: the unshaded line from {(R,C)} to {(R+K*A+A,C+K*B+B)} crosses two walls
:- stretch((R,C),(A,B),K), wall((R+K*A,C+K*B),(A,B)), not shaded((R+J*A,C+J*B)) : J = 0..K+1.

% Clues and rooms that were typed wrongly.
malformed(I,"that cell is in no region") :- clue(I,room), clue_cell(I,1,X), not region(X,_).
malformed(X,"this cell is in no region") :- cell(X), not region(X,_), region(_,_).

#show shaded/1.

% For the generator: a room may have any number, and the rule above finds the true one.
#program describe.
{ clue_value(I,1,0..9) } = 1 :- new_clue(I,room).

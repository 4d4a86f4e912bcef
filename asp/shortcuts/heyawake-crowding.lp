% A room that is nearly full must put its shaded cells along the rim of the grid.
%
% Input   what heyawake.lp reads and derives
% Output  a constraint that follows from the rules
%! rests on: heyawake.lp:room scattered.lp:touching connectivity.lp:cut-off
%! long searches
%! fingerprint: d30331e0

% Take each corner inside the grid for a post, and the whole rim for one more. A shaded cell ties
% its posts together: four in the middle, three at an edge and two in a corner. A ring of such ties
% would cut the unshaded cells in two. So P posts allow at most P-1 ties.
post((R,C),(S,D)) :- cell((R,C)), S = R..R+1, D = C..C+1, cell((S,D)), cell((S-1,D-1)).
post(X,rim) :- cell(X), #count { Y : adjacent(X,Y) } < 4.
ties(X,Posts-1) :- cell(X), Posts = #count { P : post(X,P) }.
most_ties(B,Posts-1) :- region(_,B), Posts = #count { P : region(X,B), post(X,P) }.

% N cells in the middle would make 3*N ties. Those on the rim must save the difference.
%! room: the room of {X} has no space for {N} shaded
:- clue(I,room), clue_value(I,1,N), clue_cell(I,1,X), region(X,B), most_ties(B,Most),
   #sum { 3-T,Y : region(Y,B), shaded(Y), ties(Y,T) } < 3*N - Most.

% A number that is unshaded shades its twins: the equal numbers in its row and column.
%
% Input   known(X,0) for unshaded, open(X), number(X,V)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.0
%! kept(X,V): The {V} in {X} is unshaded, and no number may repeat.

place(kept((R,C),V),(R,D),1) :- open((R,D)), number((R,D),V), number((R,C),V), known((R,C),0).
place(kept((R,C),V),(S,C),1) :- open((S,C)), number((S,C),V), number((R,C),V), known((R,C),0).
uses(kept(X,V),(X;Y)) :- place(kept(X,V),Y,_).

% Land that only one island can reach draws that island along its shortest ways.
%
% Input   what reach.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 3.0
%! drawn(X,Y): Only the island of {X} can reach {Y}, and every way there passes here.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: d77f8a35

#include "reach.lp".

% wanted(X,Y): Y is land, and no island but that of X can reach it.
wanted(X,Y) :- known(Y,0), reaches(X,Y), #count { W : reaches(W,Y) } = 1.
% detour(X,Z,Y,K): K more cells take the island to Y while keeping off Z.
avoid(X,Z) :- wanted(X,_), reaches(X,Z), open(Z).
detour(X,Z,Y,1) :- avoid(X,Z), steps(X,Y,1), Y != Z.
detour(X,Z,W,K+1) :- detour(X,Z,Y,K), adjacent(Y,W), steps(X,W,K+1), W != Z.

place(drawn(X,Y),Z,0) :- wanted(X,Y), avoid(X,Z), not detour(X,Z,Y,_).
% The argument rests on all that hems in the islands that are near enough to matter.
rival((R,C),X,(S,D)) :- place(drawn(X,(S,D)),_,_), number((R,C),N), |R-S| + |C-D| < N.
uses(drawn(X,Y),(Y;Z)) :- rival(W,X,Y), limits(W,Z).

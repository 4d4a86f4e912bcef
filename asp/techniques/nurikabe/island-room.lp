% A cell is land if an island would have too little room without it.
%
% Input   what reach.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.3
%! cramped(X): The island of {X} has too little room otherwise.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: 26256533

#include "reach.lp".

% Only an island with little room to spare is tried. without(X,Y,Z): it reaches Z and avoids Y.
tight(X) :- lacks(X,L), L > 0, #count { Y : reaches(X,Y) } <= L + 12.
without(X,Y,Z) :- tight(X), reaches(X,Y), open(Y), steps(X,Z,1), Z != Y.
without(X,Y,W) :- without(X,Y,Z), adjacent(Z,W), reaches(X,W), W != Y.

place(cramped(X),Y,0) :- tight(X), lacks(X,L), reaches(X,Y), open(Y),
    #count { Z : without(X,Y,Z) } < L.
uses(cramped(X),Y) :- place(cramped(X),_,_), limits(X,Y).

% An island that has all its cells is surrounded by sea.
%
% Input   what islands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.0
%! whole(X): The island of {X} is complete.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: f85ca02a

#include "islands.lp".

place(whole(X),Y,1) :- lacks(X,0), shore(X,Y).
uses(whole(X),Y) :- place(whole(X),_,_), part(X,Y).

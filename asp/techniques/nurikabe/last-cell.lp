% An island that needs one more cell ends there, so a cell beside each choice is sea.
%
% Input   what islands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.0
%! ends(X): The island of {X} needs one more cell, and either choice has the same neighbor.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: 5f9be56b

#include "islands.lp".

place(ends(X),Z,1) :- lacks(X,1), shore(X,Y), adjacent(Y,Z), open(Z), not part(X,Z),
    adjacent(W,Z) : shore(X,W).
uses(ends(X),Y) :- place(ends(X),_,_), about(X,Y).

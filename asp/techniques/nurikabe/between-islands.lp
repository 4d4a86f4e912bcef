% A cell beside two islands is sea.
%
% Input   what islands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.1
%! apart(X,W): The islands of {X} and {W} must not join.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: ec40d7ce

#include "islands.lp".

place(apart(X,W),Y,1) :- shore(X,Y), shore(W,Y), X < W.
uses(apart(X,W),Y) :- place(apart(X,W),_,_), part((X;W),Y).

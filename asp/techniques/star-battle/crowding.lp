% A cell is empty if a star there would leave some row, column or region too little room.
%
% Input   what units.lp reads and defines
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.6
%! crowds(U): In {U} the stars need room, and some cells would take too much of it.
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! partial
%! fingerprint: 526a72ee

#include "units.lp".

around((R,C),Y) :- open((R,C)), Y = (R-1..R+1,C-1..C+1), open(Y).
% A star in X would take the open cell Y.
takes(X,Y) :- around(X,Y).
takes(X,Y) :- wants(U,1), spot(U,X), spot(U,Y).

at_risk(X,U,K) :- takes(X,Y), spot(U,Y), wants(U,K), K > 0, not spot(U,X).
at_risk(X,U,K-1) :- spot(U,X), wants(U,K), K > 1.
spared(X,U,Y) :- at_risk(X,U,_), spot(U,Y), not takes(X,Y).
copes(X,U) :- at_risk(X,U,1), spared(X,U,_).
copes(X,U) :- at_risk(X,U,K), K > 1, spared(X,U,Y),
    #count { Z : spared(X,U,Z), not around(Y,Z) } >= K-1.

place(crowds(U),X,0) :- at_risk(X,U,_), not copes(X,U).
uses(crowds(U),Y) :- place(crowds(U),_,_), in_unit(Y,U).
uses(crowds(U),Y) :- place(crowds(U),X,_), spot(W,X), wants(W,1), in_unit(Y,W), known(Y,1).

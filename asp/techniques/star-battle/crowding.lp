% A cell is empty if a star there would leave some row, column or region too little room.
%
% Input   what units.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.6
%! crowds(U): No star may touch so many cells of {U} that its own would not fit.
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! partial
%! fingerprint: d18dda68

#include "units.lp".

% at_risk(X,U,K): a star in X takes cells from U, which would still need K stars.
% spared(X,U,Y): Y would be left for them. U copes if K of those might fit without touching.
around((R,C),Y) :- open((R,C)), Y = (R-1..R+1,C-1..C+1), open(Y).

at_risk(X,U,K) :- around(X,Y), spot(U,Y), wants(U,K), K > 0, not spot(U,X).
at_risk(X,U,K-1) :- spot(U,X), wants(U,K), K > 1.
spared(X,U,Y) :- at_risk(X,U,_), spot(U,Y), not around(X,Y).
copes(X,U) :- at_risk(X,U,1), spared(X,U,_).
copes(X,U) :- at_risk(X,U,K), K > 1, spared(X,U,Y),
    #count { Z : spared(X,U,Z), not around(Y,Z) } >= K-1.

place(crowds(U),X,0) :- at_risk(X,U,_), not copes(X,U).
uses(crowds(U),Y) :- place(crowds(U),_,_), in_unit(Y,U).

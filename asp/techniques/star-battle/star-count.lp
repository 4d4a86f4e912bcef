% A row, column or region has all its stars, or just enough open cells for the rest.
%
% Input   what units.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.1
%! full(U): No more stars are allowed in {U}.
%! short(U): In {U}, every cell that is left is needed for a star.
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! partial
%! fingerprint: 3015e6d7

#include "units.lp".

counted(full(U),U,0) :- wants(U,0).
counted(short(U),U,1) :- wants(U,K), #count { X : spot(U,X) } = K.

place(Why,X,V) :- counted(Why,U,V), spot(U,X).
uses(Why,X) :- counted(Why,U,V), in_unit(X,U), known(X,1-V).

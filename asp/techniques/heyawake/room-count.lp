% A room has all its shaded cells, or just enough open cells for the rest.
%
% Input   what rooms.lp reads and defines
% Output  place/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.1
%! full(I,X,N): The room of {X} takes {N} shaded, so it has room for no more.
%! short(I,X,N): The room of {X} needs every cell that is left to make {N}.
%! rests on: heyawake.lp:room
%! partial
%! fingerprint: 326927f1

#include "rooms.lp".

counted(full(I,X,N),I,0) :- owes(I,X,N,0).
counted(short(I,X,N),I,1) :- owes(I,X,N,K), #count { Y : in_room(I,Y), open(Y) } = K.

place(Why,Y,V) :- counted(Why,I,V), in_room(I,Y), open(Y).
uses(Why,Y) :- counted(Why,I,V), in_room(I,Y), known(Y,1-V).
uses_clue(Why,I) :- counted(Why,I,_).

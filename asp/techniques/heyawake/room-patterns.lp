% Try each way to place a room's shaded cells, and keep what all ways agree on.
%
% Input   what rooms.lp reads and defines; adjacent(X,Y)
% Output  place/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.8
%! fitted(I,X,N): Try each way to fit {N} shaded into the room of {X} with none touching.
%! rests on: heyawake.lp:room scattered.lp:touching
%! partial
%! fingerprint: 7c569fc3

#include "rooms.lp".

% Only in a room with at most 16 open cells. Those are its slots, numbered in reading order.
small(I) :- owes(I,_,_,K), K > 0, #count { Y : in_room(I,Y), open(Y) } <= 16.
slot(I,J,X) :- small(I), in_room(I,X), open(X), J = #count { Y : in_room(I,Y), open(Y), Y <= X }.
% A set of slots is a number, with bit J for slot J.
near(I,X,Set) :- slot(I,_,Z), adjacent(Z,X), open(X), Set = #sum { 2**J : slot(I,J,Y), adjacent(X,Y) }.
% laid(I,K,Set): the slots of Set can be shaded together, and K more are still to be shaded.
laid(I,K,0) :- small(I), owes(I,_,_,K).
laid(I,K-1,Set + 2**J) :- laid(I,K,Set), K > 0, slot(I,J,X), 2**J > Set,
    Set & Near = 0 : near(I,X,Near).

% What all ways share: X is always shaded, never shaded, or always beside a shaded cell.
agreed(I,X,1) :- slot(I,J,X), laid(I,0,_), Set & 2**J != 0 : laid(I,0,Set).
agreed(I,X,0) :- slot(I,J,X), laid(I,0,_), Set & 2**J = 0 : laid(I,0,Set).
agreed(I,X,0) :- near(I,X,Near), laid(I,0,_), Set & Near != 0 : laid(I,0,Set).

place(fitted(I,X,N),Y,V) :- agreed(I,Y,V), owes(I,X,N,_).
uses(fitted(I,X,N),Y) :- place(fitted(I,X,N),_,_), in_room(I,Y).
uses_clue(fitted(I,X,N),I) :- place(fitted(I,X,N),_,_).

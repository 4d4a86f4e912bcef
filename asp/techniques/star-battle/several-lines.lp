% Some regions and as many rows or columns side by side need the same stars.
%
% Input   what bands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 3.0
%! filled(A): The regions that lie within {A} use up all the stars there.
%! drained(A): All the stars of the regions that reach into {A} are needed there.
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! partial
%! fingerprint: 8ca83c6a

#include "bands.lp".

by_more(Why,X) :- cleared(Why,A,X), not lines(A,1).
place(Why,X,0) :- by_more(Why,X).
uses(Why,Y) :- by_more(Why,_), counted_on(Why,Y).

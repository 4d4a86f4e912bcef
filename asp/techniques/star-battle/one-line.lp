% A region and a row or column need the same stars.
%
% Input   what bands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.0
%! filled(A): The regions that lie within {A} use up all the stars there.
%! drained(A): All the stars of the regions that reach into {A} are needed there.
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! partial
%! fingerprint: bb8bf5d4

#include "bands.lp".

by_one(Why,X) :- cleared(Why,A,X), lines(A,1).
place(Why,X,0) :- by_one(Why,X).
uses(Why,Y) :- by_one(Why,_), counted_on(Why,Y).

% A digit that one of a cell's runs cannot hold need not be ground at all. With the runs' sets of
% digits in force, their sums need no adding up either.
%
% Input   what shortcuts/kakuro.lp reads and defines
% Output  value(X,V)
%! rests on: kakuro.lp:run kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat
%! rests on: clues.lp:malformed/2
%! stands in for: kakuro.lp:run kakuro.lp:one-digit clues.lp:repeat
%! prunes
%! fingerprint: fcaf824a

#include "kakuro.lp".

unfit(X,V) :- summed(I,_,_), in_clue(I,X), digit(V), not may_hold(I,V).
fit(X,V) :- white(X), digit(V), not unfit(X,V).
{ value(X,V) : fit(X,V) } = 1 :- white(X), fit(X,_).
% A cell that no digit fits is still no block.
value(X,1) :- white(X), not fit(X,_).

:- clue(I,run), digit(V), 2 { value(X,V) : in_clue(I,X) }.

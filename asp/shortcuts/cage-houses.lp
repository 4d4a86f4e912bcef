% Where a cage and a house overlap, a name for "they share digit V" lets the solver learn one
% lesson in place of one for each cell. It also does well to settle a cage's digits first.
%
% Input   what cage.lp, beside this file, reads and defines
% Output  constraints only
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: all_different/1 in_house/2
%! long searches
%! fingerprint: 993077b7

#include "cage.lp".

crosses(I,H) :- listed_cage(I,_,_), house(H), 2 { in_clue(I,X) : in_house(X,H) }.
both_hold(I,H,V) :- crosses(I,H), in_clue(I,X), in_house(X,H), value(X,V).

%! repeat: {H} holds {V} more than once
:- both_hold(I,H,V), in_house(X,H), not in_clue(I,X), value(X,V).
%! cage: no set of digits is left that makes {S} in the cage
:- crosses(I,H), listed_cage(I,_,S), cage_holds(I,V), not both_hold(I,H,V),
   not value(X,V) : in_clue(I,X), not in_house(X,H).

#heuristic cage_holds(I,V) : listed_cage(I,_,_), digit(V). [4,factor]

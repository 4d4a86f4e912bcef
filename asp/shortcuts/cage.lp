% A cage picks one combination, and holds exactly its digits. Where there would be too many
% combinations to list, running totals stand in.
%
% Input   what rules/cage.lp reads and defines
% Output  constraints only
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit
%! for any: all_different/1
%! implies: cage.lp:cage
%! fingerprint: 94016c87

#include "combinations.lp".
#include "sums.lp".

listed_cage(I,Count,S) :- clue(I,cage), clue_value(I,1,S), cells_in(I,Count), tabled(Count).
fixed_sum(I,S) :- clue(I,cage), clue_value(I,1,S), cells_in(I,Count), not tabled(Count).
adds(I,1,K,X) :- fixed_sum(I,_), clue(I,cage), clue_cell(I,K,X).

{ cage_picks(I,Set) } :- listed_cage(I,Count,S), combination(Count,S,Set).
cage_holds(I,V) :- cage_picks(I,Set), member(Set,V).
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,Count,S), not cage_picks(I,Set) : combination(Count,S,Set).
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,_,S), cage_picks(I,Set), cage_holds(I,V), not member(Set,V).
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,_,S), cage_holds(I,V), not value(X,V) : in_clue(I,X).
%! cage: no set of digits is left that has {V} in {X} and makes {S} in its cage
:- clue(I,cage), listed_cage(I,_,S), in_clue(I,X), value(X,V), not cage_holds(I,V).

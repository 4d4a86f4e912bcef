% A run picks one combination, and holds exactly its digits.
%
% Input   what kakuro.lp reads and defines
% Output  constraints only
%! rests on: kakuro.lp:run kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat
%! rests on: clues.lp:malformed/2
%! implies: kakuro.lp:run
%! fingerprint: 0874a491

#include "combinations.lp".

may_pick(I,Set) :- clue(I,run), clue_value(I,1,S), cells_in(I,Count), combination(Count,S,Set).
{ run_picks(I,Set) } :- may_pick(I,Set).
run_holds(I,V) :- run_picks(I,Set), member(Set,V).

%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), clue_value(I,1,S), not run_picks(I,Set) : may_pick(I,Set).
%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), clue_value(I,1,S), run_picks(I,Set), run_holds(I,V), not member(Set,V).
%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), clue_value(I,1,S), run_holds(I,V), not value(X,V) : in_clue(I,X).
%! run: no set of digits is left that has {V} in {X} and makes {S} in its run
:- clue(I,run), clue_value(I,1,S), in_clue(I,X), value(X,V), not run_holds(I,V).

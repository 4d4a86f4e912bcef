% Digits do not repeat in a cage, and add up to its total if it has one.
%
% Input   value(X,V), and clue(I,cage) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: cage [SUM]: CELLS
%! draw: cage

#include "../clues.lp".
#include "../combinations.lp".
#include "../sums.lp".

all_different(I) :- clue(I,cage).

%! cage: the cage does not add up to {S}
:- clue(I,cage), clue_value(I,1,S), #sum { V,X : in_clue(I,X), value(X,V) } != S.

malformed(I,"a cage takes at most one value") :- clue(I,cage), clue_value(I,2,_).

% Shortcut: the cage picks one combination, and holds exactly its digits. Where there would be
% too many combinations to list, running totals stand in.
listed_cage(I,Count,S) :- clue(I,cage), clue_value(I,1,S), cells_in(I,Count), tabled(Count).
fixed_sum(I,S) :- clue(I,cage), clue_value(I,1,S), cells_in(I,Count), not tabled(Count).
adds(I,1,K,X) :- fixed_sum(I,_), clue(I,cage), clue_cell(I,K,X).

%! shortcut
{ cage_picks(I,Set) } :- listed_cage(I,Count,S), combination(Count,S,Set).
%! shortcut
cage_holds(I,V) :- cage_picks(I,Set), member(Set,V).
%! shortcut
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,Count,S), not cage_picks(I,Set) : combination(Count,S,Set).
%! shortcut
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,_,S), cage_picks(I,Set), cage_holds(I,V), not member(Set,V).
%! shortcut
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,_,S), cage_holds(I,V), not value(X,V) : in_clue(I,X).
%! shortcut
%! cage: no set of digits is left that makes {S} in the cage
:- clue(I,cage), listed_cage(I,_,S), in_clue(I,X), value(X,V), not cage_holds(I,V).

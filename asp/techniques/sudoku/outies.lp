% The rule of 45: the cages that cover an area exceed its total by the few cells that stick out.
%
% Input   what areas.lp reads and defines
% Output  what totals.lp reads; uses/2, uses_clue/2
%! weight: 2.7
%! outies(A,Total,Rest): The digits in {A} make {Total}. Its cages, with its solved cells, leave {Rest} for {Parts} outside it.
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: all_different/1 in_house/2
%! fingerprint: 34d02b0b

#include "areas.lp".
#include "totals.lp".

% A cage is counted whole unless its cells in the area are all solved.
counted(A,I) :- meets(A,I), in_cage(X,I), in_area(X,A), open(X).
covered(A,X) :- counted(A,I), in_cage(X,I).
gap(A) :- in_area(X,A), open(X), not covered(A,X).
outie(A,X) :- counted(A,I), sticks_out(A,I,X), open(X).
few(A) :- area(A,_), not gap(A), 1 <= #count { X : outie(A,X) } <= 4.

total(outies(A,T,All-T),All-T) :- few(A), area(A,T),
    All = #sum { S,I : counted(A,I), cage(I,S); V,X : in_area(X,A), known(X,V), not covered(A,X);
                 -V,X : covered(A,X), not in_area(X,A), known(X,V) }.
part(outies(A,T,S),X) :- total(outies(A,T,S),_), outie(A,X).
distinct(outies(A,T,S)) :- total(outies(A,T,S),_), counted(A,I), in_cage(X,I) : outie(A,X).
uses(outies(A,T,S),X) :- remove(outies(A,T,S),_,_), in_area(X,A), not covered(A,X).
uses(outies(A,T,S),X) :- remove(outies(A,T,S),_,_), covered(A,X), not in_area(X,A).
uses_clue(outies(A,T,S),I) :- remove(outies(A,T,S),_,_), counted(A,I).

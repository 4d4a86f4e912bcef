% The rule of 45: take the cages inside an area and its solved cells from its total, and the
% few cells that are left make the rest.
%
% Input   what areas.lp reads and defines
% Output  what totals.lp reads; uses/2, uses_clue/2
%! weight: 2.1
%! innies(A,Total,Rest): The digits in {A} make {Total}. Its whole cages and solved cells leave {Rest} for {Parts}.
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: all_different/1 in_house/2
%! fingerprint: 6549e5cb

#include "areas.lp".
#include "totals.lp".

% An innie is an open cell of the area that lies in no cage wholly inside it.
caged(A,X) :- inside(A,I), in_cage(X,I).
innie(A,X) :- in_area(X,A), open(X), not caged(A,X).
few(A) :- inside(A,_), full(A), #count { X : innie(A,X) } <= 5.
few(A) :- inside(A,_), #count { X : innie(A,X) } <= 2.

total(innies(A,T,T-Taken),T-Taken) :- few(A), area(A,T),
    Taken = #sum { S,I : inside(A,I), cage(I,S); V,X : in_area(X,A), known(X,V), not caged(A,X) }.
part(innies(A,T,S),X) :- total(innies(A,T,S),_), innie(A,X).
distinct(innies(A,T,S)) :- total(innies(A,T,S),_), full(A).
uses(innies(A,T,S),X) :- remove(innies(A,T,S),_,_), in_area(X,A), not caged(A,X).
uses_clue(innies(A,T,S),I) :- remove(innies(A,T,S),_,_), inside(A,I).

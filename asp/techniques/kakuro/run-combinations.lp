% A run holds only digits that are part of some way of making its sum.
%
% Input   clue(I,run) with its cells and value
% Output  what sudoku/totals.lp reads, uses_clue/2; see docs/techniques.md
%! weight: 1.7
%! run(I,S,X,Y): The run from {X} to {Y} must make {S} with different digits.
%! rests on: kakuro.lp:run
%! rests on: kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! fingerprint: 3c76955a

#include "../sudoku/totals.lp".

total(run(I,S,X,Y),S) :- clue(I,run), clue_value(I,1,S), clue_cell(I,1,X), clue_cell(I,K,Y),
    not clue_cell(I,K+1,_).
part(run(I,S,X,Y),Z) :- total(run(I,S,X,Y),_), clue_cell(I,_,Z).
distinct(Why) :- total(Why,_).
uses_clue(run(I,S,X,Y),I) :- remove(run(I,S,X,Y),_,_).

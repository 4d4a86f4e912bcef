% A cage holds only digits that are part of some way of making its total.
%
% Input   clue(I,cage) with its cells and values
% Output  what totals.lp reads; uses_clue/2
%! weight: 1.7
%! cage(I,S,X): The cage at {X} must make {S} with different digits.
%! rests on: cage.lp:cage cage.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! rests on: sudoku.lp:one-digit
%! for any: all_different/1
%! fingerprint: a97a899a

#include "totals.lp".

total(cage(I,S,X),S) :- clue(I,cage), clue_value(I,1,S), clue_cell(I,1,X).
part(cage(I,S,X),Y) :- total(cage(I,S,X),_), clue_cell(I,_,Y).
distinct(Why) :- total(Why,_).
uses_clue(cage(I,S,X),I) :- remove(cage(I,S,X),_,_).

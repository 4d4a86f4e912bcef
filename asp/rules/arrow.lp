% The digits along an arrow add up to the number in its bulb. They may repeat.
%
% The bulb is the first cell, or the first few read as one decimal number.
%
% Input   value(X,V), and clue(I,arrow) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: arrow [BULB_CELLS]: BULB SHAFT
%! draw: arrow

#include "../parts/clues.lp".

bulb_size(I,1) :- clue(I,arrow), values_in(I,0).
bulb_size(I,B) :- clue(I,arrow), clue_value(I,1,B), 1 <= B <= 3.
bulb(I,X,10**(B-K)) :- bulb_size(I,B), clue_cell(I,K,X), K <= B.
shaft(I,K-B,X)      :- bulb_size(I,B), clue_cell(I,K,X), K > B.

%! arrow: the arrow does not add up to its bulb
:- clue(I,arrow),
   #sum { V,K : shaft(I,K,X), value(X,V); -V*Worth,X : bulb(I,X,Worth), value(X,V) } != 0.

malformed(I,"an arrow has a bulb of 1 to 3 cells and then a shaft") :- clue(I,arrow), not shaft(I,1,_).
malformed(I,"an arrow takes at most one value") :- clue(I,arrow), clue_value(I,2,_).

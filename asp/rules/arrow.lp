% The digits along an arrow add up to the number in its bulb. They may repeat.
%
% The bulb is the first cell, or the first few read as one decimal number.
%
% Input   value(X,V), and clue(I,arrow) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: arrow [BULB_CELLS]: BULB SHAFT
%! draw: arrow
%! shape: path 3-5
%! say: The digits along an arrow add up to the number in its circle. They may repeat.
%! say: {: bulb_size(_,B), B > 1} A pill is one number, read from left to right or downwards.
%! say: {: bulb_size(_,B), B > 1, digit(11)} A pill of 1 and 11 is 111.
%! say: One arrow, with its circle or pill first, runs through {cells}.

#include "../parts/clues.lp".

% bulb_size(I,B): the first B cells are the bulb. shaft(I,K,X): X is the K-th cell after them.
bulb_size(I,1) :- clue(I,arrow), values_in(I,0).
bulb_size(I,B) :- clue(I,arrow), clue_value(I,1,B), 1 <= B <= 3.
shaft(I,K-B,X) :- bulb_size(I,B), clue_cell(I,K,X), K > B.

% A cell is worth ten times more for each figure after it. Digits above 9 have two: 1, 11 is 111.
bulb(I,X,10**(B-K+Wide)) :- bulb_size(I,B), clue_cell(I,K,X), K <= B,
    Wide = #count { L : clue_cell(I,L,Y), K < L <= B, value(Y,V), V > 9 }.

% The shaft less the bulb must come to 0.
%! arrow: the arrow does not add up to its bulb
:- clue(I,arrow),
   #sum { V,K : shaft(I,K,X), value(X,V); -V*Worth,X : bulb(I,X,Worth), value(X,V) } != 0.

malformed(I,"an arrow has a bulb of 1 to 3 cells and then a shaft") :- clue(I,arrow), not shaft(I,1,_).

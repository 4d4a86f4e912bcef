% The digits along a palindrome line read the same from both ends.
%
% Input   value(X,V), and clue(I,palindrome) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: palindrome: CELLS
%! draw: palindrome
%! shape: path 3-6
%! say: The digits along a thick {color} line with no bulb read the same from both ends.
%! say: One such line runs through {cells}.

#include "../parts/clues.lp".

%! palindrome: {X} holds {V}, but {Y}, as far from the other end, does not
:- clue(I,palindrome), cells_in(I,N), clue_cell(I,K,X), clue_cell(I,N+1-K,Y),
   value(X,V), not value(Y,V).

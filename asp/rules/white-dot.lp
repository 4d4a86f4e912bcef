% Digits joined by a white dot differ by 1, or by the number on the dot.
%
% Input   value(X,V), and clue(I,white_dot) with its cells and values
% Output  constraints only
%! kind: sudoku
%! title: Kropki
%! clue: white-dot [DIFFERENCE]: CELL CELL
%! draw: white-dot
%! shape: pair
%! say: {: clue(I,white_dot), values_in(I,0)} Digits joined by a plain white dot differ by 1.
%! say: {: clue(I,white_dot), values_in(I,1)} Digits joined by a white dot with a number differ by
%!      that number.
%! say: {unless non-consecutive} Not all white dots are necessarily given.

#include "../parts/clues.lp".

% white_is(I,K): the dot stands for the difference K. white_fits(K,V,W): V and W differ by K.
white_is(I,1) :- clue(I,white_dot), values_in(I,0).
white_is(I,K) :- clue(I,white_dot), clue_value(I,1,K).
white_fits(K,V,W) :- white_is(_,K), digit(V), digit(W), |V-W| = K.

% Read the colon as "for all": Y holds none of the digits that fit V.
%! white-dot: {X} holds {V}, and {Y} does not differ from it by {K}
:- clue(I,white_dot), white_is(I,K), in_clue(I,X), in_clue(I,Y), X != Y,
   value(X,V), not value(Y,W) : white_fits(K,V,W).

% Of two digits joined by a black dot, one is double the other, or as many times as the dot says.
%
% Input   value(X,V), and clue(I,black_dot) with its cells and values
% Output  constraints only
%! kind: sudoku
%! title: Kropki
%! clue: black-dot [RATIO]: CELL CELL
%! draw: black-dot
%! shape: pair
%! say: {: clue(I,black_dot), values_in(I,0)} Of two digits joined by a plain black dot, one is
%!      double the other.
%! say: {: clue(I,black_dot), values_in(I,1)} Of two digits joined by a black dot with a number, one
%!      is that many times the other.
%! say: {unless negative-black-dots} Not all black dots are necessarily given.

#include "../parts/clues.lp".

% black_is(I,K): the dot stands for the ratio K. black_fits(K,V,W): V and W are in that ratio.
black_is(I,2) :- clue(I,black_dot), values_in(I,0).
black_is(I,K) :- clue(I,black_dot), clue_value(I,1,K).
black_fits(K,V,K*V) :- black_is(_,K), digit(K), digit(V), digit(K*V).
black_fits(K,W,V) :- black_fits(K,V,W).

% Read the colon as "for all": Y holds none of the digits that fit V.
%! black-dot: {X} holds {V}, and {Y} is not in ratio {K} with it
:- clue(I,black_dot), black_is(I,K), in_clue(I,X), in_clue(I,Y), X != Y,
   value(X,V), not value(Y,W) : black_fits(K,V,W).

% Skyscrapers: fill the grid with the digits from 1 to its side, once each in every row and column.
% Digits are the heights of buildings. A number outside the grid counts those that can be seen from
% there: a building hides all lower ones behind it.
%
% Input   grid(N,N), given(X,V), and clue(I,skyscrapers) with its value and its cells
% Output  value(X,V)
% Run     clingo asp/skyscrapers.lp instances/kinds/skyscrapers.lp 2
%! size: 5

#include "parts/latin.lp".
#include "rules/skyscrapers.lp".

#show value/2.

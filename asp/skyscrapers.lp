% Skyscrapers: fill the grid so that every row and column holds each digit once. Digits are the
% heights of buildings. A number outside the grid counts those that can be seen from there: a
% building hides all lower ones behind it.
%
% Input   grid(N,N), given(X,V), and clue(I,skyscrapers) with its value and its cells
% Output  value(X,V)
% Run     clingo asp/skyscrapers.lp instances/kinds/skyscrapers.lp 2
%! size: 5

#include "parts/latin.lp".
#include "rules/skyscrapers.lp".

#show value/2.

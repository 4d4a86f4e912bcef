% Skyscrapers: fill the grid with the digits from 1 to {side}, once each in every row and column.
% Digits are the heights of buildings. A number outside the grid counts those that can be seen from
% there: a building hides all lower ones behind it.
%
% Input   grid(N,N), given(X,V)   as in parts/latin.lp
%         clue(I,skyscrapers)     with its number, and its cells from the nearest on
% Output  value(X,V)              cell X holds V
% Run     clingo asp/skyscrapers.lp instances/kinds/skyscrapers.lp 2
%! also called: towers, skyscraper
%! size: 5
%! generate up to: 16

#include "parts/latin.lp".
#include "rules/skyscrapers.lp".

#show value/2.

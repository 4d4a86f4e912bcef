% Futoshiki: fill the grid with the digits from 1 to {side}, once each in every row and column.
% A sign between two cells points at the smaller digit.
%
% Input   grid(N,N), given(X,V)   as in parts/latin.lp
%         clue(I,less)            with its two cells, the smaller first
% Output  value(X,V)              cell X holds V
% Run     clingo asp/futoshiki.lp instances/kinds/futoshiki.lp 2
%! also called: unequal
%! size: 5

#include "parts/latin.lp".
#include "rules/less.lp".

#show value/2.

% Every cell shares a side with at least one cell whose digit differs from its own by
% {gap} or more.
%
% The variant's inventor named it without defining it. The 4 is that of Dutch Whispers.
%
% Input     value(X,V), adjacent(X,Y), digit(V) from sudoku.lp
% Output    partner_digits(dutch,V,W), for the solving techniques
% Constant  gap   the least difference
% Run       clingo asp/sudoku.lp asp/rules/dutch-neighbors.lp instances/variants/dutch-neighbors.lp 2
%! kind: sudoku

#const gap = 4.

partner_digits(dutch,V,W) :- digit(V), digit(W), |V-W| >= gap.

% Read the condition as "for all": all of X's neighbors lack all of V's partners.
%! dutch-neighbors: {X} holds {V} and touches no digit {gap} or more away
:- value(X,V), not value(Y,W) : adjacent(X,Y), partner_digits(dutch,V,W).

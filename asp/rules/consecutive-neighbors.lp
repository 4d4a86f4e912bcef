% Every cell shares a side with at least one cell whose digit differs from its own by 1.
%
% The highest digit and 1 are not consecutive. This is not Consecutive Sudoku with its bars.
%
% Input   value(X,V), adjacent(X,Y), digit(V) from sudoku.lp
% Output  partner_digits(consecutive,V,W), for the solving techniques
% Run     clingo asp/sudoku.lp asp/rules/consecutive-neighbors.lp instances/variants/consecutive-neighbors.lp 2
%! kind: sudoku

partner_digits(consecutive,V,W) :- digit(V), digit(W), |V-W| = 1.

% Read the condition as "for all": all of X's neighbors lack all of V's partners.
%! consecutive-neighbors: {X} holds {V} and touches no {W : partner_digits(consecutive,V,W)}
:- value(X,V), not value(Y,W) : adjacent(X,Y), partner_digits(consecutive,V,W).

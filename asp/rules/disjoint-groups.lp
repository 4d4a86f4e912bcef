% Cells in the same position within their boxes hold different digits.
%
% Input   in_box(X,B)
% Output  in_house(X,H)
% Run     clingo asp/sudoku.lp asp/rules/disjoint-groups.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku

in_house(X,group(K)) :- in_box(X,B), K = #count { Y : in_box(Y,B), Y <= X }.

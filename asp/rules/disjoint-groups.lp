% Cells in the same position within their boxes hold different digits.
%
% Input   in_box(X,B)
% Output  in_house(X,H)
%! kind: sudoku

% X is the K-th cell of its box, in reading order. latin.lp forbids repeats in any house.
in_house(X,group(K)) :- in_box(X,B), K = #count { Y : in_box(Y,B), Y <= X }.

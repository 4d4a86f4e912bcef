% No digit repeats on the diagonal from the top left to the bottom right.
%
% Input   cell(X)
% Output  in_house(X,H)
%! kind: sudoku
%! draw: falling-diagonal

% latin.lp forbids repeats in any house.
in_house((R,R),falling_diagonal) :- cell((R,R)).

% No digit repeats on the diagonal from the bottom left to the top right.
%
% Input   cell(X), grid(N,N)
% Output  in_house(X,H)
%! kind: sudoku
%! draw: rising-diagonal

% latin.lp forbids repeats in any house.
in_house((R,C),rising_diagonal) :- cell((R,C)), grid(R+C-1,_).

% No digit repeats on the diagonal from the top left to the bottom right.
%
% Input   cell(X)
% Output  in_house(X,H)
% Run     clingo asp/sudoku.lp asp/rules/falling-diagonal.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku
%! draw: falling-diagonal

in_house((R,R),falling_diagonal) :- cell((R,R)).

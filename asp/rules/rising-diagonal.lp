% No digit repeats on the diagonal from the bottom left to the top right.
%
% Input   cell(X), grid(N,N)
% Output  in_house(X,H)
% Run     clingo asp/sudoku.lp asp/rules/rising-diagonal.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku
%! draw: rising-diagonal

in_house((R,C),rising_diagonal) :- cell((R,C)), grid(R+C-1,_).

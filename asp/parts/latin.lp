% A Latin square: every row and column holds each digit once. It is a Sudoku with no boxes, so
% Sudoku's rules, shortcuts and techniques all apply to it.
%
% Input   grid(N,N), given(X,V)
% Output  value(X,V), and all else that sudoku.lp defines
%! digits: 1 to side

#include "../sudoku.lp".

no_boxes.

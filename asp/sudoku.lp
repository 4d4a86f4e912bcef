% Sudoku: fill the grid so that every row, column and box holds each digit once.
%
% Input   grid(N,N)          the side; exactly one
%         box(Height,Width)  the shape of a box; may be left out if boxes are square
%         region(X,B)        optional: irregular regions, which replace the boxes
%         no_boxes           optional: leaves a plain Latin square
%         given(X,V)         cell X = (Row,Column) must hold V
% Output  value(X,V)         cell X holds V; one answer set for each solution
%         digit(V)           1 to N
%         in_box(X,B)        X lies in box or region B
%         in_house(X,H)      X lies in house H, in which no digit may repeat
% Run     clingo asp/sudoku.lp instances/sudoku/facts.lp 2      (2 answers asked: is it unique?)
%
% Lines that start with %! speak to the tools: see docs/tags.md.

% A Sudoku is a Latin square. That part guesses the digits, keeps the givens, and forbids a
% repeat in any house: a row, a column, or a box.
#include "parts/latin.lp".
#defined box/2. #defined no_boxes/0.

% Boxes are square unless the puzzle gives their shape.
box_shape(H,W) :- box(H,W).
box_shape(S,S) :- digit(S), grid(S*S,_), not box(_,_), not no_boxes.

% They are numbered in reading order, with H of them side by side. "/" rounds down.
in_box((R,C),(R-1)/H*H + (C-1)/W + 1) :- cell((R,C)), box_shape(H,W), not region(_,_).

#show value/2.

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

#include "parts/grid.lp".
#defined box/2. #defined region/2. #defined given/2. #defined no_boxes/0.
#defined clue/2. #defined clue_cell/3. #defined clue_value/3.  % for the files in rules/

% Domain: settled while grounding.
digit(1..N) :- grid(N,N).

box_shape(H,W) :- box(H,W).
box_shape(S,S) :- digit(S), grid(S*S,_), not box(_,_), not no_boxes.
in_box((R,C),(R-1)/H*H + (C-1)/W + 1) :- cell((R,C)), box_shape(H,W), not region(_,_).
in_box(X,B) :- region(X,B).

in_house((R,C),row(R))    :- cell((R,C)).
in_house((R,C),column(C)) :- cell((R,C)).
in_house(X,box(B))        :- in_box(X,B).
house(H) :- in_house(_,H).

% Generate: every cell takes exactly one digit.
%! one-digit: {X} does not hold exactly one digit
%! always
{ value(X,V) : digit(V) } = 1 :- cell(X).

% Test: the givens are kept.
%! given: {X} does not hold its given {V}
:- given(X,V), not value(X,V).

% No house holds a digit twice. In a body, "2 { ... }" says that at least two of these hold.
%! repeat: {H} holds {V} more than once
:- house(H), digit(V), 2 { value(X,V) : in_house(X,H) }.

#show value/2.

% Sudoku: fill the grid so that every row, column and box holds each digit once.
%
% Input   grid(N,N)          the side; exactly one
%         box(Height,Width)  the shape of a box; may be left out if boxes are square
%         region(X,B)        optional: irregular regions, which replace the boxes
%         given(X,V)         cell X = (Row,Column) must hold V
% Output  value(X,V)         cell X holds V; one answer set for each solution
%         digit(V)           1 to N
%         in_box(X,B)        X lies in box or region B
%         in_house(X,H)      X lies in house H, in which no digit may repeat
% Run     clingo asp/sudoku.lp instances/sudoku/facts.lp 2      (2 answers asked: is it unique?)
%
% Lines that start with %! speak to the tools: see docs/rules.md.

#include "grid.lp".
#defined box/2. #defined region/2. #defined given/2.
#defined clue/2. #defined clue_cell/3. #defined clue_value/3.  % for the files in rules/

% Domain: settled while grounding.
digit(1..N) :- grid(N,N).

box_shape(H,W) :- box(H,W).
box_shape(S,S) :- digit(S), grid(S*S,_), not box(_,_).
in_box((R,C),(R-1)/H*H + (C-1)/W + 1) :- cell((R,C)), box_shape(H,W), not region(_,_).
in_box(X,B) :- region(X,B).

in_house((R,C),row(R))    :- cell((R,C)).
in_house((R,C),column(C)) :- cell((R,C)).
in_house(X,box(B))        :- in_box(X,B).
house(H) :- in_house(_,H).

% "At most one" is written in two forms below. A constraint for each pair of cells solves
% fastest, but takes longer to ground than a count. That pays only for a small grid, whose
% grounding serves puzzle after puzzle.
pairwise :- grid(N,N), N <= 12.
house_mates(X,Y) :- pairwise, in_house(X,H), in_house(Y,H), X < Y.

% Generate: every cell takes exactly one digit. In a body, braces count the atoms that hold.
{ value(X,V) } :- cell(X), not settled(X), digit(V), not ruled_out(X,V).
%! always
:- cell(X), not settled(X), { value(X,V) } = 0.
%! always
:- pairwise, value(X,V), value(X,W), V < W.
%! always
:- not pairwise, cell(X), 2 { value(X,V) }.

% Test: the givens are kept.
%! given: {X} does not hold its given {V}
:- given(X,V), not value(X,V).

% No house holds a digit twice.
%! repeat: {X} and {Y} both hold {V}
:- house_mates(X,Y), value(X,V), value(Y,V).
%! repeat: {H} holds {V} more than once
:- not pairwise, house(H), digit(V), 2 { value(X,V) : in_house(X,H) }.

% Shortcuts follow from the rules above, so they change the speed and never the answer.
% N cells and no repeats leave no digit out. Saying so lets the solver see hidden singles.
full_house(H) :- house(H), grid(N,N), #count { X : in_house(X,H) } = N.
%! shortcut
%! missing: {H} has no place for {V}
:- full_house(H), digit(V), not given_in(H,V), { value(X,V) : in_house(X,H) } = 0.

% What the givens rule out need not be ground at all, which keeps large grids small. The tools
% use these rules only while the rules of this file are unedited.

%! shortcut
value(X,V) :- given(X,V).
%! shortcut
settled(X) :- given(X,_).
%! shortcut
given_in(H,V) :- given(X,V), in_house(X,H).
%! shortcut
ruled_out(X,V) :- in_house(X,H), not settled(X), given_in(H,V).
#defined settled/1. #defined given_in/2. #defined ruled_out/2.

#show value/2.

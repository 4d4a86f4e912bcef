% A Latin square: fill the grid so that every row and column holds each digit once.
%
% Input   grid(N,N)       the side; exactly one
%         given(X,V)      cell X = (Row,Column) must hold V
%         region(X,B)     optional: X lies in region B, in which no digit may repeat either
% Output  value(X,V)      cell X holds V
%         digit(V)        1 to N
%         in_house(X,H)   X lies in house(H), in which no digit may repeat
%         in_box(X,B)     X lies in region B, or in a box that sudoku.lp adds
%
% Sudoku's variant rules, shortcuts and techniques apply to every kind that includes this file.
%! part of: sudoku.lp
%! digits: 1 to side

#include "grid.lp".
#defined given/2. #defined region/2.
#defined clue/2. #defined clue_cell/3. #defined clue_value/3.  % for the files in rules/

% Domain: settled while grounding.
digit(1..N) :- grid(N,N).
in_box(X,B) :- region(X,B).

in_house((R,C),row(R))    :- cell((R,C)).
in_house((R,C),column(C)) :- cell((R,C)).
in_house(X,box(B))        :- in_box(X,B).
house(H) :- in_house(_,H).

% Generate: every cell takes exactly one digit.
%! one-digit: {X} does not hold exactly one digit
{ value(X,V) : digit(V) } = 1 :- cell(X).

% Test: the givens are kept.
%! given: {X} does not hold its given {V}
:- given(X,V), not value(X,V).

% No house holds a digit twice. In a body, "2 { ... }" says that at least two of these hold.
%! repeat: {H} holds {V} more than once
:- house(H), digit(V), 2 { value(X,V) : in_house(X,H) }.

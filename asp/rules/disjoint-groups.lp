% Cells in the same position within their boxes hold different digits.
%
% Input   in_box(X,B), value(X,V)
% Output  in_house(X,H)
% Run     clingo asp/sudoku.lp asp/rules/disjoint-groups.lp FACTS.lp      (from 'convert --to asp')
%! kind: sudoku

in_house(X,group(K)) :- box_position(X,K), all_in_boxes.

box_position(X,K) :- in_box(X,B), K = #count { Y : in_box(Y,B), Y <= X }.
boxed(X) :- in_box(X,_).
all_in_boxes :- boxed(X) : cell(X).

% If some cells are in no region, a group is too small to be a house.
%! disjoint-groups: {X} and {Y} both hold {V}
:- not all_in_boxes, box_position(X,K), box_position(Y,K), X < Y, value(X,V), value(Y,V).

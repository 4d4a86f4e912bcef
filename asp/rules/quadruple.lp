% Each digit in a circle occurs in the four cells around it, at least as often as it is listed.
%
% Input   value(X,V), and clue(I,quadruple) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: quadruple DIGITS: 4 CELLS
%! draw: quadruple
%! shape: corner
%! say: Each digit in a circle on a corner occurs in the four cells around it, at least as often as
%!      it is listed.

#include "../parts/clues.lp".

% listed_times(I,V,N): the circle lists V just N times.
listed_times(I,V,N) :- clue(I,quadruple), clue_value(I,_,V), N = #count { K : clue_value(I,K,V) }.

%! quadruple: the quadruple lacks a {V}
:- clue(I,quadruple), listed_times(I,V,N), #count { X : in_clue(I,X), value(X,V) } < N.

malformed(I,"list digits of the grid, with spaces between them") :-
    clue(I,quadruple), clue_value(I,_,V), not digit(V).

% For the generator: a new circle lists its four digits, in rising order.
#program describe.
clue_value(I,K,V) :- new_clue(I,quadruple), in_clue(I,X), value(X,V),
    K = #count { Y : in_clue(I,Y), value(Y,W), (W,Y) <= (V,X) }.

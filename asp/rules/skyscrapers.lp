% Digits are the heights of buildings. A number outside the grid counts those that can be seen from
% there: a building hides all lower ones behind it.
%
% Input   value(X,V), and clue(I,skyscrapers) with its value and its cells, the nearest first
% Output  constraints only
%! kind: sudoku
%! title: Skyscraper
%! clue: skyscrapers N: LINE
%! called: view of
%! draw: outside
%! shape: view
%! overridable

#include "../parts/clues.lp".
#include "../parts/straight.lp".

% screened(I,K,V): a building of height V or more stands in front of the K-th cell.
screened(I,K+1,V) :- clue(I,skyscrapers), clue_cell(I,K,X), clue_cell(I,K+1,_), value(X,V).
screened(I,K,V-1) :- screened(I,K,V), V > 1.
screened(I,K+1,V) :- screened(I,K,V), clue_cell(I,K+1,_).
visible(I,K) :- clue(I,skyscrapers), clue_cell(I,K,X), value(X,V), not screened(I,K,V).

%! skyscrapers: the number of buildings seen from {X} is not {N}
:- clue(I,skyscrapers), clue_value(I,1,N), clue_cell(I,1,X), #count { K : visible(I,K) } != N.

malformed(I,"it takes one number and a whole row or column, as in r2c1-r2c5") :-
    clue(I,skyscrapers), grid(N,N), #count { 1 : values_in(I,1), cells_in(I,N), straight(I,_) } = 0.

% For the generator: a new clue may have any number, and the rule above finds the true one.
#program describe.
{ clue_value(I,1,V) : digit(V) } = 1 :- new_clue(I,skyscrapers).

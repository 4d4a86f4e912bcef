% Hitori: shade cells so that no unshaded number repeats in a row or column, no two shaded cells
% share a side, and the unshaded cells are all connected by their sides.
%
% Input   grid(Rows,Columns)   exactly one
%         number(X,V)          cell X = (Row,Column) shows V; a cell may show none
% Output  shaded(X)            one answer set for each solution
% Run     clingo asp/hitori.lp instances/hitori/facts.lp 2      (2 answers asked: is it unique?)
%
% Lines that start with %! speak to the tools: see docs/tags.md.

% The grid: cell(X), and adjacent(X,Y) for cells that share a side.
#include "parts/hitori-setup.lp".

% Generate: any cell may be shaded.
{ shaded(X) } :- cell(X).

% Test: no unshaded number repeats in a row or a column. The second number/2 is looked
% up by line and number, so the grounder visits only the pairs that really are equal.
%! repeat: {(R,C)} and {(R,D)} both show {V}
:- number((R,C),V), number((R,D),V), C < D, not shaded((R,C)), not shaded((R,D)).
%! repeat: {(R,C)} and {(S,C)} both show {V}
:- number((R,C),V), number((S,C),V), R < S, not shaded((R,C)), not shaded((S,C)).

% Shaded cells share no side.
%! touching: {X} and {Y} are both shaded
:- adjacent(X,Y), X < Y, shaded(X), shaded(Y).

% The unshaded cells are connected.
#include "parts/connectivity.lp".

% At least one cell is unshaded.
%! all-shaded: no cell is left unshaded
:- shaded(X) : cell(X).

#show shaded/1.

% Suguru: fill each region with the digits from 1 to its number of cells, once each. Equal digits
% never touch, even at a corner.
%
% Input   grid(Rows,Columns)
%         region(X,B)   cell X = (Row,Column) lies in region B
%         given(X,V)    X must hold V
% Output  value(X,V)    cell X holds V
% Run     clingo asp/suguru.lp instances/kinds/suguru.lp 2
%! also called: tectonic, number-blocks
%! size: 7
%! generate up to: 12
%! regions: irregular

#include "parts/grid.lp".
#defined given/2. #defined region/2.

size(B,N) :- region(_,B), N = #count { X : region(X,B) }.
highest(X,N) :- region(X,B), size(B,N).

% Generate: every cell takes exactly one digit.
%! one-digit: {X} does not hold exactly one digit from 1 to the size of its region
{ value(X,1..N) } = 1 :- highest(X,N).

% Test: the givens are kept.
%! given: {X} does not hold its given {V}
:- given(X,V), not value(X,V).

%! repeat: region {B} holds {V} more than once
:- size(B,N), V = 1..N, 2 { value(X,V) : region(X,B) }.

%! missing: region {B} has no {V}
:- size(B,N), V = 1..N, not value(X,V) : region(X,B).

% Each pair is seen from its first cell: the other is to its right, or one of the three below.
%! touching: {(R,C)} and {Y} touch, and both hold {V}
:- value((R,C),V), value(Y,V), Y = (R,C+1; R+1,C-1..C+1).

malformed(X,"this cell is in no region") :- cell(X), not region(X,_), region(_,_).

#show value/2.

% For the generator: few random regions have a solution, so they are laid out with one. Each is
% named by the cell of its 1, and spreads from there. It has each lower digit too, and none twice.
#program pick.
#const largest = 6.
highest(X,largest) :- cell(X).
new_region(X,X) :- value(X,1).
{ new_region((S,D),(R,C)) } :- new_region(X,(R,C)), adjacent(X,(S,D)), |R-S| + |C-D| <= 3.
:- cell(X), #count { B : new_region(X,B) } != 1.
holds(B,V) :- new_region(X,B), value(X,V).
:- holds(B,V), V > 1, not holds(B,V-1).
:- cell(B), #sum { 1,X : new_region(X,B); -1,V : holds(B,V) } > 0.
wish(B) :- holds(B,5).
wish((X,V)) :- value(X,V), V > 1, V < 6.

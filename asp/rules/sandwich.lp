% A number outside a row or column is the sum of the digits between its lowest and its highest
% digit.
%
% Input   value(X,V), and clue(I,sandwich) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: sandwich SUM: LINE
%! draw: sandwich
%! shape: line
%! say: A number with no arrow outside a row or column is the sum of the digits between the 1 and
%!      the {N : grid(N,N)} in it.

#include "../parts/clues.lp".

% crust(I,K): the K-th cell holds the lowest or the highest digit. The filling is the cells that
% have a crust before them and a crust after them.
crust(I,K) :- clue(I,sandwich), clue_cell(I,K,X), grid(N,N), value(X,(1;N)).
crust_before(I,K+1) :- crust(I,K), digit(K+1).
crust_before(I,K+1) :- crust_before(I,K), digit(K+1).
crust_after(I,K-1) :- crust(I,K), digit(K-1).
crust_after(I,K-1) :- crust_after(I,K), digit(K-1).
filling(I,X) :- crust_before(I,K), crust_after(I,K), clue_cell(I,K,X).

%! sandwich: the sandwich does not add up to {S}
:- clue(I,sandwich), clue_value(I,1,S), #sum { V,X : filling(I,X), value(X,V) } != S.

% A clue must list a whole row or column, one step at a time.
in_order(I,Way) :- clue(I,sandwich), cells_in(I,N), grid(N,N), Way = (0,1;0,-1;1,0;-1,0),
    Way = (S-R,D-C) : next_in(I,(R,C),(S,D)).
malformed(I,"a sandwich is one sum and a whole row or column, as in r2c1-r2c9") :-
    clue(I,sandwich), #count { 1 : in_order(I,_), values_in(I,1) } = 0.

% For the generator: a new clue may have any sum, and the rule above finds the true one.
#program describe.
{ clue_value(I,1,0..N*N/2) } = 1 :- new_clue(I,sandwich), grid(N,N).

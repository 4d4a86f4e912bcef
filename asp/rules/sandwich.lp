% A number outside a row or column is the sum of the digits between its lowest and its highest
% digit.
%
% Input   value(X,V), and clue(I,sandwich) with its cells and values
% Output  constraints only
%! kind: sudoku
%! clue: sandwich SUM: LINE
%! draw: sandwich

#include "../clues.lp".
#include "../combinations.lp".

crust(I,K) :- clue(I,sandwich), clue_cell(I,K,X), grid(N,N), value(X,(1;N)).
crust_before(I,K+1) :- crust(I,K), digit(K+1).
crust_before(I,K+1) :- crust_before(I,K), digit(K+1).
crust_after(I,K-1) :- crust(I,K), digit(K-1).
crust_after(I,K-1) :- crust_after(I,K), digit(K-1).
filling(I,X) :- crust_before(I,K), crust_after(I,K), clue_cell(I,K,X).

%! sandwich: the sandwich does not add up to {S}
:- clue(I,sandwich), clue_value(I,1,S), #sum { V,X : filling(I,X), value(X,V) } != S.

in_order(I,Way) :- clue(I,sandwich), cells_in(I,N), grid(N,N), Way = (0,1;0,-1;1,0;-1,0),
    Way = (S-R,D-C) : next_in(I,(R,C),(S,D)).
malformed(I,"a sandwich is one sum and a whole row or column, as in r2c1-r2c9") :-
    clue(I,sandwich), #count { 1 : in_order(I,_), values_in(I,1) } = 0.

% Shortcut: the sandwich picks its filling from the combinations, which also sets its length.
listed_sandwich(I,S) :- clue(I,sandwich), clue_value(I,1,S), grid(N,N), 1 < N <= 12.
may_fill(I,Count,Set) :- listed_sandwich(I,S), combination(Count,S,Set), grid(N,N),
    not member(Set,1), not member(Set,N).

%! shortcut
%! sandwich: no filling is left that fits the sandwich
{ fills(I,Count,Set) : may_fill(I,Count,Set) } = 1 :- clue(I,sandwich), listed_sandwich(I,_).
%! shortcut
fills_with(I,V) :- fills(I,_,Set), member(Set,V).
%! shortcut
fills_cells(I,Count) :- fills(I,Count,_).
%! shortcut
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), listed_sandwich(I,_), filling(I,X), value(X,V), not fills_with(I,V).
%! shortcut
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), fills_with(I,V), in_clue(I,X), value(X,V), not filling(I,X).
%! shortcut
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), fills_cells(I,Count), crust(I,K), not crust(I,K-Count-1), not crust(I,K+Count+1).
%! shortcut
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), listed_sandwich(I,_), crust(I,K), crust(I,L), K < L, not fills_cells(I,L-K-1).

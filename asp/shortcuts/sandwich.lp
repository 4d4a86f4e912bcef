% A sandwich picks its filling from the combinations, which also sets its length.
%
% Input   what rules/sandwich.lp reads and defines
% Output  constraints only
%! rests on: sandwich.lp:sandwich sandwich.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: in_house/2 in_box/2
%! fingerprint: 354f4d07

#include "combinations.lp".

listed_sandwich(I,S) :- clue(I,sandwich), clue_value(I,1,S), grid(N,N), 1 < N <= 12.
may_fill(I,Count,Set) :- listed_sandwich(I,S), combination(Count,S,Set), grid(N,N),
    not member(Set,1), not member(Set,N).

%! sandwich: no filling is left that fits the sandwich
{ fills(I,Count,Set) : may_fill(I,Count,Set) } = 1 :- clue(I,sandwich), listed_sandwich(I,_).
fills_with(I,V) :- fills(I,_,Set), member(Set,V).
fills_cells(I,Count) :- fills(I,Count,_).
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), listed_sandwich(I,_), filling(I,X), value(X,V), not fills_with(I,V).
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), fills_with(I,V), in_clue(I,X), value(X,V), not filling(I,X).
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), fills_cells(I,Count), crust(I,K), not crust(I,K-Count-1), not crust(I,K+Count+1).
%! sandwich: no filling is left that fits the sandwich
:- clue(I,sandwich), listed_sandwich(I,_), crust(I,K), crust(I,L), K < L, not fills_cells(I,L-K-1).

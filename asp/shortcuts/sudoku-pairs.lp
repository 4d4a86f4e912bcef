% Sudoku's rules in the forms that solve fastest. "At most one" as a constraint for each pair
% takes longer to ground than a count, which pays only in a small grid.
%
% Input   cell/1, digit/1, in_house/2; settled(X) and ruled_out(X,V) from sudoku-givens.lp
% Output  value(X,V)
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! stands in for: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! not for steps
%! fingerprint: 204f87cc

#defined settled/1. #defined ruled_out/2.

pairwise :- grid(N,N), N <= 12.
house_mates(X,Y) :- pairwise, in_house(X,H), in_house(Y,H), X < Y.

{ value(X,V) } :- cell(X), not settled(X), digit(V), not ruled_out(X,V).
%! always
:- cell(X), not settled(X), { value(X,V) : digit(V) } = 0.
%! always
:- pairwise, value(X,V), value(X,W), V < W, cell(X), digit(V), digit(W).
%! always
:- not pairwise, cell(X), 2 { value(X,V) : digit(V) }.

%! repeat: {X} and {Y} both hold {V}
:- house_mates(X,Y), value(X,V), value(Y,V), digit(V).
%! repeat: {H} holds {V} more than once
:- not pairwise, house(H), digit(V), 2 { value(X,V) : in_house(X,H) }.

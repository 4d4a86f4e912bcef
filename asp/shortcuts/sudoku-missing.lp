% A house with a cell for each digit and no repeats leaves no digit out. Saying so lets the
% solver see hidden singles.
%
% Input   value/2, in_house/2; given_in(H,V) from sudoku-givens.lp
% Output  constraints only
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 84d2c65d

#defined given_in/2.

full_house(H) :- house(H), grid(N,N), #count { X : in_house(X,H), cell(X) } = N.

%! missing: {H} has no place for {V}
:- full_house(H), digit(V), not given_in(H,V), { value(X,V) : in_house(X,H) } = 0.

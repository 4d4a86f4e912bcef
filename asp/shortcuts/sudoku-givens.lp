% What the givens rule out need not be ground at all, which keeps large grids small. As it reads
% the givens, it is used only for a puzzle that is ground by itself.
%
% Input   given/2, in_house/2
% Output  settled(X), ruled_out(X,V), given_in(H,V), for the other two Sudoku shortcuts
%! rests on: sudoku.lp:one-digit sudoku.lp:given sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 31e3c9ff

value(X,V) :- given(X,V).
settled(X) :- given(X,_).
given_in(H,V) :- given(X,V), in_house(X,H).
ruled_out(X,V) :- in_house(X,H), not settled(X), given_in(H,V).

% A renban line holds a run of consecutive digits, in any order and with no repeats.
%
% Input   value(X,V), and clue(I,renban) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: renban: CELLS
%! draw: renban
%! shape: path 3-5
%! say: A {color} line holds a run of consecutive digits, in any order and with no repeats.
%! say: One such line runs through {cells}.

#include "../parts/clues.lp".

all_different(I) :- clue(I,renban).
on_renban(I,V) :- clue(I,renban), in_clue(I,X), value(X,V).

% N different digits are consecutive just if no two of them are N or more apart.
%! renban: the line holds {V} and {W}, which are too far apart for one run
:- clue(I,renban), cells_in(I,N), on_renban(I,V), on_renban(I,W), W - V >= N.

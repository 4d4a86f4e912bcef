% A bulb of one cell has the same bounds as the running total of its shaft.
%
% Input   what rules/arrow.lp reads and defines
% Output  constraints only
%! rests on: arrow.lp:arrow arrow.lp:malformed/2 sudoku.lp:one-digit
%! fingerprint: b1c40860

#include "sums.lp".

adds(I,1,K,X) :- bulb_size(I,1), shaft(I,K,X).
sum_limit(I,N) :- bulb_size(I,1), grid(N,N).
compared(X) :- bulb_size(I,1), clue_cell(I,1,X).
%! arrow: the arrow falls short of its bulb
:- clue(I,arrow), bulb_size(I,1), clue_cell(I,1,X), at_least(X,V), not total_at_least(I,1,V).
%! arrow: the arrow exceeds its bulb
:- clue(I,arrow), bulb_size(I,1), clue_cell(I,1,X), total_at_least(I,1,V), not at_least(X,V).

% An arrow's shaft, less its bulb, comes to 0.
%
% Input   what rules/arrow.lp reads and defines
% Output  what house-totals.lp reads
%! rests on: arrow.lp:arrow arrow.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2 all_different/1
%! long searches
%! fingerprint: 1cf9b51e

#include "house-totals.lp".

% Above 9x9, what a cell of a pill is worth depends on the digits after it.
plain_arrow(I) :- clue(I,arrow), bulb_size(I,1).
plain_arrow(I) :- clue(I,arrow), not digit(10).
comes_to(I,0) :- plain_arrow(I).
weighs(I,X,W) :- plain_arrow(I), in_clue(I,X), W != 0,
    W = #sum { 1,K : shaft(I,K,X); -(10**Power),Power,bulb : place(I,X,Power) }.
place(I,X,B-K) :- bulb_size(I,B), clue_cell(I,K,X), K <= B.

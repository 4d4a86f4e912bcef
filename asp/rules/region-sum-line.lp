% Box borders cut a region sum line into pieces, and every piece has the same sum.
%
% A cell in no box is skipped.
%
% Input   in_box(X,B), value(X,V), and clue(I,region_sum_line) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: region-sum-line: CELLS
%! draw: region-sum-line
%! shape: path 4-6
%! say: Box borders cut a {color} line into pieces, and every piece of that line has the same sum.
%! say: {: clue(I,region_sum_line), in_clue(I,X), not in_box(X,_)} Skip any cell that is in no
%!      box.
%! say: One such line runs through {cells}.

#include "../parts/clues.lp".

% A piece starts at the line's K-th cell if that is in another box than the line was last in.
box_at(I,K,B) :- clue_cell(I,K,X), in_box(X,B).
last_box(I,K+1,B) :- box_at(I,K,B).
last_box(I,K+1,B) :- last_box(I,K,B), clue_cell(I,K,_), not box_at(I,K,_).
piece_starts(I,K) :- box_at(I,K,B), not last_box(I,K,B).

% stretch(I,P,K): the line's K-th cell is in its P-th piece.
stretch(I,P,K) :- box_at(I,K,_), P = #count { L : piece_starts(I,L), L <= K }.
piece_value(I,P,K,V) :- clue(I,region_sum_line), stretch(I,P,K), clue_cell(I,K,X), value(X,V).

%! region-sum-line: the pieces of the line have different sums
:- clue(I,region_sum_line), stretch(I,P,_), P > 1,
   #sum { V,K : piece_value(I,1,K,V); -V,K : piece_value(I,P,K,V) } != 0.

% For the generator: a new line that stays in one box would say nothing.
#program describe.
:- new_clue(I,region_sum_line), clue(I,_), not stretch(I,2,_).

% Box borders cut a region sum line into pieces, and every piece has the same sum.
%
% Input   in_box(X,B), value(X,V), and clue(I,region_sum_line) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: region-sum-line: CELLS
%! draw: region-sum-line

#include "../parts/clues.lp".

% stretch(I,P,K): the line's K-th cell is in the piece that starts with its P-th.
crosses_border(I,K+1) :- clue_cell(I,K,X), clue_cell(I,K+1,Y), in_box(X,B), not in_box(Y,B).
crosses_border(I,K+1) :- clue_cell(I,K,X), clue_cell(I,K+1,Y), in_box(Y,B), not in_box(X,B).
stretch(I,1,1) :- clue(I,region_sum_line).
stretch(I,K,K) :- clue(I,region_sum_line), crosses_border(I,K).
stretch(I,P,K+1) :- stretch(I,P,K), clue_cell(I,K+1,_), not crosses_border(I,K+1).
piece_value(I,P,K,V) :- stretch(I,P,K), clue_cell(I,K,X), value(X,V).

%! region-sum-line: the pieces of the line have different sums
:- clue(I,region_sum_line), stretch(I,P,P), P > 1,
   #sum { V,K : piece_value(I,1,K,V); -V,K : piece_value(I,P,K,V) } != 0.

malformed(I,"it takes no value") :- clue(I,region_sum_line), clue_value(I,_,_).

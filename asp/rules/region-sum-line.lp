% Box borders cut a region sum line into pieces, and every piece has the same sum.
%
% Input   in_box(X,B), value(X,V), and clue(I,region_sum_line) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: region-sum-line: CELLS
%! draw: region-sum-line

#include "../clues.lp".
#include "../sums.lp".

% stretch(I,P,K): the line's K-th cell is in the piece that starts with its P-th.
crosses_border(I,K+1) :- clue_cell(I,K,X), clue_cell(I,K+1,Y), in_box(X,B), not in_box(Y,B).
crosses_border(I,K+1) :- clue_cell(I,K,X), clue_cell(I,K+1,Y), in_box(Y,B), not in_box(X,B).
stretch(I,1,1) :- clue(I,region_sum_line).
stretch(I,K,K) :- clue(I,region_sum_line), crosses_border(I,K).
stretch(I,P,K+1) :- stretch(I,P,K), clue_cell(I,K+1,_), not crosses_border(I,K+1).
adds(I,P,K-P+1,X) :- stretch(I,P,K), clue_cell(I,K,X).

%! region-sum-line: the pieces of the line have different sums
:- clue(I,region_sum_line), stretch(I,P,P), P > 1,
   #sum { V,first,K : adds(I,1,K,X), value(X,V); -V,other,K : adds(I,P,K,X), value(X,V) } != 0.

malformed(I,"it takes no value") :- clue(I,region_sum_line), clue_value(I,_,_).

% Shortcut: the running totals of all pieces have the same bounds, those of the shortest piece.
sum_limit(I,K*N) :- stretch(I,1,1), grid(N,N), piece_ends(I,_,K), K <= L : piece_ends(I,_,L).
%! shortcut
%! region-sum-line: the pieces of the line have different sums
:- clue(I,region_sum_line), total_at_least(I,P,T), piece_ends(I,Q,_), not total_at_least(I,Q,T).

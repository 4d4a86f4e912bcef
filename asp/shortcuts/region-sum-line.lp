% The running totals of all pieces of a line have the same bounds, those of the shortest piece.
%
% Input   what rules/region-sum-line.lp reads and defines
% Output  constraints only
%! rests on: region-sum-line.lp:region-sum-line sudoku.lp:one-digit
%! implies: region-sum-line.lp:region-sum-line
%! for any: in_box/2
%! fingerprint: 7b166fb0

#include "sums.lp".

adds(I,P,J,X) :- clue(I,region_sum_line), stretch(I,P,K), clue_cell(I,K,X),
    J = #count { L : stretch(I,P,L), L <= K }.
sum_limit(I,K*N) :- clue(I,region_sum_line), grid(N,N), piece_ends(I,_,K),
    K <= L : piece_ends(I,_,L).

%! region-sum-line: the pieces of the line have different sums
:- clue(I,region_sum_line), total_at_least(I,P,T), piece_ends(I,Q,_), not total_at_least(I,Q,T).

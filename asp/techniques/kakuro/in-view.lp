% A placed digit leaves the other cells of its runs. This is bookkeeping, and is not shown.
%
% Input   digit(V), and clue(I,run) with its cells
% Output  at_most_one/3; see docs/techniques.md
%! weight: 0
%! rests on: kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat clues.lp:malformed/2
%! fingerprint: c9b10805

at_most_one(seen(I,V),X,V) :- clue(I,run), clue_cell(I,_,X), digit(V).

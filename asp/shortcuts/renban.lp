% A run of N digits has exactly one digit of each remainder by N.
%
% Input   what rules/renban.lp reads and defines
% Output  constraints only
%! rests on: renban.lp:renban renban.lp:all_different/1 clues.lp:repeat
%! rests on: clues.lp:malformed/2 sudoku.lp:one-digit
%! for any: all_different/1
%! fingerprint: f2e8346f

%! renban: the line's run has a gap
:- clue(I,renban), cells_in(I,N), Rest = 0..N-1, not on_renban(I,V) : digit(V), V \ N = Rest.

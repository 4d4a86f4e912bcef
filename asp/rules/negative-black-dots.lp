% All black dots are given: where no dot joins two cells that share a side, neither digit is
% double the other. If the black dots show other ratios, those are ruled out instead.
%
% Input   adjacent(X,Y), value(X,V), dotted(X,Y)
% Output  constraints only
%! kind: sudoku
%! title: Kropki
%! say: {: K = 2 : ratio_shown(K)} All black dots are given: where no dot joins two cells that
%!      share a side, neither digit is double the other.
%! say: {: ratio_shown(K), K != 2} All black dots are given: where no dot joins two cells that
%!      share a side, neither digit is {K : ratio_shown(K)} times the other.

#include "../parts/clues.lp".

% The ratios that the black dots stand for; 2 if there are no dots.
ratio_shown(K) :- clue(I,black_dot), clue_value(I,1,K).
ratio_shown(2) :- clue(I,black_dot), values_in(I,0).
ratio_shown(2) :- not clue(_,black_dot).

%! negative-black-dots: {X} and {Y} hold {V} and {V*K} with no dot between them
:- ratio_shown(K), adjacent(X,Y), value(X,V), value(Y,V*K), not dotted(X,Y).

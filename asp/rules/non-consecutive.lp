% Cells that share a side do not hold consecutive digits, unless a dot joins them.
%
% With white dots, this is the rule that "all dots are given".
%
% Input   adjacent(X,Y), value(X,V), dotted(X,Y)
% Output  constraints only
%! kind: sudoku
%! title: Non-Consecutive
%! say: {: not dotted(_,_)} Cells that share a side do not hold consecutive digits.
%! say: {: clue(_,white_dot), K = 1 : clue(I,white_dot), clue_value(I,1,K)} All white dots are
%!      given.
%! say: {: dotted(_,_)} Where no dot joins two cells that share a side, they do not hold consecutive
%!      digits.
%! say: {: clue(I,white_dot), clue_value(I,1,K), K != 1} Not all white dots with a number are
%!      necessarily given.

#include "../parts/clues.lp".

%! non-consecutive: {X} and {Y} hold {V} and {V+1}
:- adjacent(X,Y), value(X,V), value(Y,V+1), not dotted(X,Y).

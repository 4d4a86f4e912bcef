% An island cannot go further than its number allows, and all islands together have a known size.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 1.8
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! fingerprint: f2c4cb6e

% walk(X,Y,K): a walk of K steps over the island of X can end in Y. It may go back and forth.
walk(X,X,0) :- number(X,_).
walk(X,Z,K+1) :- walk(X,Y,K), number(X,N), K+1 < N, adjacent(Y,Z), island(X,Z).
in_range((R,C),(S,D)) :- number((R,C),N), cell((S,D)), |R-S| + |C-D| < N.

%! too-far: the island of {X} is too small to reach {Y}
:- island(X,Y), number(X,N), in_range(X,Y), not walk(X,Y,N-1), not walk(X,Y,N-2).

%! all-land: the number of unshaded cells is not {N}
:- N = #sum { K,X : number(X,K) }, #count { X : cell(X), not shaded(X) } != N.

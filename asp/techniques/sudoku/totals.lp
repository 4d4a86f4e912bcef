% Shared by the techniques that add. It has no weight, so it is not one itself.
% It tries each way of filling some cells to a total, and removes the candidates that none uses.
%
% Input   total(Why,S), part(Why,X)   from a technique: these cells add up to S
%         distinct(Why)               their digits differ
%         known(X,V), candidate(X,V), changed(X), digit(V)
% Output  remove/3, uses/2; see docs/techniques.md

#defined distinct/1.

due(Why,S) :- total(Why,S), part(Why,X), changed(X), part(Why,Y), open(Y).
nth(Why,K,X) :- due(Why,_), part(Why,X), K = #count { Y : part(Why,Y), Y <= X }.
last(Why,K) :- nth(Why,K,_), not nth(Why,K+1,_).
choice(Why,K,V) :- nth(Why,K,X), candidate(X,V).
choice(Why,K,V) :- nth(Why,K,X), known(X,V).

% A digit's mark is its bit in the set of those used, or 0 where repeats are not looked for.
marked(Why) :- distinct(Why), not digit(13).
mark(Why,K,V,2**V) :- choice(Why,K,V), marked(Why).
mark(Why,K,V,0)    :- choice(Why,K,V), not marked(Why).

% way(Why,K,Rest,Used): the first K cells can leave Rest to be made. It ends if the others can.
way(Why,0,S,0) :- due(Why,S).
way(Why,K,Rest-V,Used+M) :- way(Why,K-1,Rest,Used), mark(Why,K,V,M), V <= Rest, Used & M = 0.
ends(Why,K,0,Used) :- last(Why,K), way(Why,K,0,Used).
fits(Why,K,V,Rest+V,Used-M) :-
    ends(Why,K,Rest,Used), mark(Why,K,V,M), Used & M = M, way(Why,K-1,Rest+V,Used-M).
ends(Why,K-1,Rest,Used) :- fits(Why,K,_,Rest,Used).

remove(Why,X,V) :- nth(Why,K,X), candidate(X,V), not fits(Why,K,V,_,_).
uses(Why,X) :- remove(Why,_,_), part(Why,X).

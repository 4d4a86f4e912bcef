% Shared by the techniques about where an island can go. It has no weight, so it is not one itself.
%
% Input   what islands.lp reads and defines
% Output  reaches(X,Y)   the island of X could grow to Y, without touching another
%         limits(X,Y)    what is known of Y keeps it from going further

#include "islands.lp".

% steps(X,Y,K): K more cells take the island of X to Y. No island may take a cell beside another.
contested(Y) :- shore(X,Y), shore(W,Y), X < W.
steps(X,Y,1) :- shore(X,Y), lacks(X,L), L > 0, not contested(Y).
steps(X,Z,K+1) :- steps(X,Y,K), lacks(X,L), K < L, adjacent(Y,Z),
    not known(Z,1), not part(_,Z), not shore(_,Z).
reaches(X,Y) :- steps(X,Y,_).

fringe(X,Z) :- reaches(X,Y), adjacent(Y,Z).
fringe(X,Z) :- shore(X,Z).
limits(X,Y) :- about(X,Y).
limits(X,Z) :- fringe(X,Z), known(Z,1).
limits(X,Y) :- fringe(X,Z), shore(W,Z), part(W,Y).

% A cell is shaded if a number would otherwise see too many.
%
% Input   what views.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.2
%! blocked(X,N): {X} must not see more than {N} cells.
%! rests on: kuromasu.lp:sight kuromasu.lp:number
%! partial
%! fingerprint: efbe4e23

#include "views.lp".

% Through the first open cell Y, the view would go on to the K-th.
through(X,Way,Y,K+1) :- does_see(X,Way,K), could_see(X,Way,K+1,Y), open(Y).
through(X,Way,Y,K+1) :- through(X,Way,Y,K), could_see(X,Way,K+1,Z), known(Z,0).

place(blocked(X,N),Y,1) :- through(X,Way,Y,K), number(X,N),
    #count { W,J : does_see(X,W,J), J > 0, W != Way } >= N - K.
uses(blocked(X,N),(X;Y)) :- place(blocked(X,N),_,_), viewed(X,Y).

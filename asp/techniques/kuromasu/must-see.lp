% A number looks as far one way as it must, if it saw all that it could the other ways.
%
% Input   what views.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.4
%! needed(X,N): {X} cannot see {N} cells without looking this far.
%! rests on: kuromasu.lp:sight kuromasu.lp:number
%! partial
%! fingerprint: 52346ca4

#include "views.lp".

place(needed(X,N),Y,0) :- could_see(X,Way,K,Y), open(Y), number(X,N),
    #count { W,J : could_see(X,W,J,_), J > 0, W != Way } < N - K.
uses(needed(X,N),(X;Y)) :- place(needed(X,N),_,_), viewed(X,Y).

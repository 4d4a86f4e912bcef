% A cell that no island can get to is sea.
%
% Input   what reach.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.7
%! far: No island can grow this far.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: a9f4778e

#include "reach.lp".

place(far,Y,1) :- open(Y), not part(_,Y), not reaches(_,Y).
in_range((R,C)) :- place(far,(S,D),_), number((R,C),N), |R-S| + |C-D| < N.
uses(far,Y) :- in_range(X), limits(X,Y).

% A cell that would cut the grid if it were shaded is unshaded.
%
% Input   what hitori/walls.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.0
%! cut(X): Shading {X} would cut the unshaded cells in two.
%! rests on: scattered.lp:touching connectivity.lp:cut-off
%! partial
%! fingerprint: a0ff37e8

#include "../hitori/walls.lp".

place(cut(X),X,0) :- cuts(X).
uses(cut(X),Y) :- closes(X,Y).
uses(cut(X),Z) :- uses(cut(X),Y), touches(Y,Z).

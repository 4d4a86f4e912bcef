% A cell with no twin left would cut the grid if shaded. It repeats no number, so it is
% easy to see that it stays unshaded.
%
% Input   what walls.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.8
%! spare(X): Shading {X} would cut the unshaded cells in two.
%! rests on: hitori.lp:repeat hitori.lp:touching hitori.lp:all-shaded connectivity.lp:cut-off
%! fingerprint: 178ae0be

#include "walls.lp".

place(spare(X),X,0) :- cuts(X), not has_twin(X).
uses(spare(X),Y) :- place(spare(X),_,_), closes(X,Y).
uses(spare(X),Z) :- uses(spare(X),Y), touches(Y,Z).

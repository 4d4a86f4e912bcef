% A cell that would cut the grid if it were shaded is unshaded.
%
% Input   what walls.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.0
%! cut(X): Shading {X} would cut the unshaded cells in two.
%! rests on: hitori.lp:repeat hitori.lp:touching hitori.lp:all-shaded connectivity.lp:cut-off
%! fingerprint: 2934a378

#include "walls.lp".

place(cut(X),X,0) :- cuts(X), has_twin(X).
uses(cut(X),Y) :- place(cut(X),_,_), closes(X,Y).
uses(cut(X),Z) :- uses(cut(X),Y), touches(Y,Z).

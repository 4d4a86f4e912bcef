% Land that must grow, and has one way to go, goes that way.
%
% Input   what islands.lp reads and defines
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.4
%! grows(X): The island of {X} needs more cells, and has only one way out.
%! stray(X): The land at {X} needs a number, and has only one way out.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! partial
%! fingerprint: a6267d6a

#include "islands.lp".

place(grows(X),Y,0) :- lacks(X,L), L > 0, shore(X,Y), #count { Z : shore(X,Z) } = 1.
uses(grows(X),Y) :- place(grows(X),_,_), about(X,Y).

% adrift(X,Y): Y is on the same piece of land as X, which has no number yet. Its rim is around it.
adrift(X,X) :- known(X,0), not part(_,X).
adrift(X,Z) :- adrift(X,Y), adjacent(Y,Z), known(Z,0).
rim(X,Z) :- adrift(X,Y), adjacent(Y,Z), not adrift(X,Z).
place(stray(X),Y,0) :- rim(X,Y), open(Y), #count { Z : rim(X,Z), open(Z) } = 1.
uses(stray(X),Y) :- place(stray(X),_,_), adrift(X,Y).
uses(stray(X),Y) :- place(stray(X),_,_), rim(X,Y), known(Y,1).

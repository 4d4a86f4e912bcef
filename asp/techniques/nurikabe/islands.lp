% Shared by the techniques about islands. It has no weight, so it is not one itself.
%
% Input   known(X,1) for sea, known(X,0) for land, open(X), number(X,N), adjacent(X,Y)
% Output  part(X,Y)      Y is known to be on the island of the number in X
%         lacks(X,K)     that island needs K more cells
%         shore(X,Y)     Y is open, and beside it
%         about(X,Y)     Y is known, and on it or beside it

part(X,X) :- number(X,_).
part(X,Z) :- part(X,Y), adjacent(Y,Z), known(Z,0).
lacks(X,N-Size) :- number(X,N), Size = #count { Y : part(X,Y) }.
shore(X,Z) :- part(X,Y), adjacent(Y,Z), open(Z), not part(X,Z).

about(X,Y) :- part(X,Y).
about(X,Z) :- part(X,Y), adjacent(Y,Z), known(Z,1).

% A cell that would cut the sea in two if it were land is sea.
%
% Input   known(X,V), open(X), cell(X), adjacent(X,Y)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 2.5
%! strait(X): Land in {X} would cut the sea in two.
%! rests on: sea.lp:cut-off
%! partial
%! fingerprint: 8496a5f3

% Only a cell with land or the edge on two sides can be such a passage.
water(X) :- cell(X), not known(X,0).
pinched((R,C)) :- open((R,C)), #count { Y : Y = (R-1..R+1,C-1..C+1), water(Y) } <= 7.
source(X) :- X = #min { Y : known(Y,1) }, cell(X).
% sails(X,Y): from the first sea cell, the sea could reach Y without passing through X.
sails(X,Y) :- pinched(X), source(Y).
sails(X,Z) :- sails(X,Y), adjacent(Y,Z), water(Z), Z != X.
stranded(X,Y) :- sails(X,S), source(S), known(Y,1), not sails(X,Y).

place(strait(X),X,1) :- stranded(X,_).
uses(strait(X),Z) :- place(strait(X),_,_), Z = #min { Y : stranded(X,Y) }.
uses(strait(X),S) :- place(strait(X),_,_), source(S).
uses(strait(X),Z) :- place(strait(X),_,_), sails(X,Y), adjacent(Y,Z), known(Z,0).

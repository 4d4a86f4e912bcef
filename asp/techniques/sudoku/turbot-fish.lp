% A digit has two places in each of two houses, and one place of each sees the other. So one
% of the two far ends holds it. Skyscrapers and two-string kites are of this kind.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 3.2
%! turbot(V,H,A,B,G,C,D): In {H}, {V} is in {A} or {B}; in {G}, in {C} or {D}. {B} sees {C}, so {A} or {D} is {V}.
%! ends(V,H,A,B): In {H}, {V} is in {A} or {B}, and so in no cell that sees both.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: f0a49760

#include "counts.lp".

% link(V,H,A,B): in H, V is in A or B. rival(V,A,Z): A and Z cannot both hold V.
link(V,H,A,B) :- places(H,V,2), spot(H,V,A), spot(H,V,B), A != B.
rival(V,A,Z) :- link(V,_,A,_), spot(H,V,A), spot(H,V,Z), A != Z.
turbot(V,H,A,B,G,C,D) :- link(V,H,A,B), rival(V,B,C), link(V,G,C,D), A < D, A != C.

remove(turbot(V,H,A,B,G,C,D),Z,V) :- turbot(V,H,A,B,G,C,D), rival(V,A,Z), rival(V,D,Z).
uses(turbot(V,H,A,B,G,C,D),X,V) :- remove(turbot(V,H,A,B,G,C,D),_,_), in_house(X,(H;G)).

% With extra houses, a cell can see both places of one house without sharing a house with the two.
remove(ends(V,H,A,B),Z,V) :- link(V,H,A,B), A < B, rival(V,A,Z), rival(V,B,Z).
uses(ends(V,H,A,B),X,V) :- remove(ends(V,H,A,B),_,_), in_house(X,H).

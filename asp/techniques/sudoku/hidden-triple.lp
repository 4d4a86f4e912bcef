% Three digits have three places among them in a house, so those cells hold nothing else.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 2.8
%! hidden3(H,U,V,W): In {H}, {U}, {V} and {W} fit in only three cells, so they fill all three.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 22496b2b

#include "counts.lp".

scarce(H,V) :- places(H,V,N), N <= 3.
hidden3(H,U,V,W) :- scarce(H,U), scarce(H,V), U < V, scarce(H,W), V < W,
    #count { X : spot(H,(U;V;W),X) } = 3.

remove(hidden3(H,U,V,W),X,Other) :-
    hidden3(H,U,V,W), spot(H,(U;V;W),X), candidate(X,Other), Other != U, Other != V, Other != W.
uses(hidden3(H,U,V,W),X,(U;V;W)) :- hidden3(H,U,V,W), in_house(X,H).

% Three cells of a house have three candidates among them, which leave its other cells.
%
% Input   open(X), candidate(X,V), in_house(X,H)
% Output  remove/3, uses/2; see docs/techniques.md
%! weight: 2.6
%! naked3(H,X,Y,Z): {X}, {Y} and {Z} have only three digits among them, and use them up in {H}.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 0b5c910e

#include "counts.lp".

narrow(H,X) :- options(X,N), N <= 3, in_house(X,H).
naked3(H,X,Y,Z) :- narrow(H,X), narrow(H,Y), X < Y, narrow(H,Z), Y < Z,
    #count { V : candidate((X;Y;Z),V) } = 3.

remove(naked3(H,X,Y,Z),Other,V) :-
    naked3(H,X,Y,Z), candidate((X;Y;Z),V), spot(H,V,Other), Other != X, Other != Y, Other != Z.
uses(naked3(H,X,Y,Z),(X;Y;Z)) :- naked3(H,X,Y,Z).

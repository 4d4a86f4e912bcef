% Each side of a sign leaves room for the other.
%
% Input   known(X,V), candidate(X,V), and clue(I,less) with its cells
% Output  remove/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.5
%! sign(I,X,Y): {X} is less than {Y}.
%! rests on: less.lp:less sudoku.lp:one-digit
%! fingerprint: e9bd4da1

sign(I,X,Y) :- clue(I,less), clue_cell(I,1,X), clue_cell(I,2,Y).
% side(X,V): X is beside a sign, and could hold V.
side(X,V) :- clue(I,less), clue_cell(I,_,X), candidate(X,V).
side(X,V) :- clue(I,less), clue_cell(I,_,X), known(X,V).

remove(sign(I,X,Y),X,V) :- sign(I,X,Y), candidate(X,V), W <= V : side(Y,W).
remove(sign(I,X,Y),Y,W) :- sign(I,X,Y), candidate(Y,W), W <= V : side(X,V).
uses(sign(I,X,Y),(X;Y)) :- remove(sign(I,X,Y),_,_).
uses_clue(sign(I,X,Y),I) :- remove(sign(I,X,Y),_,_).

% Two touching cells each have a twin. One of the twins is shaded, so what touches both is not.
%
% Input   open(X), number(X,V), adjacent(X,Y)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 3.0
%! linked(X,Y,A,B): {X} or {Y} stays unshaded, so one of their twins {A} and {B} is shaded.
%! rests on: hitori.lp:repeat hitori.lp:touching
%! fingerprint: 98683bde

twin((R,C),(R,D)) :- open((R,C)), number((R,C),V), number((R,D),V), D != C, open((R,D)).
twin((R,C),(S,C)) :- open((R,C)), number((R,C),V), number((S,C),V), S != R, open((S,C)).

place(linked(X,Y,A,B),Z,0) :- twin(X,A), adjacent(X,Y), X < Y, twin(Y,B),
    adjacent(A,Z), adjacent(B,Z), open(Z).
uses(linked(X,Y,A,B),(X;Y;A;B)) :- place(linked(X,Y,A,B),_,_).

% One of two touching equal numbers stays unshaded, so any third in their line is shaded.
%
% Input   open(X), number(X,V)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.4
%! pair(X,Y,V): The {V}s in {X} and {Y} touch, so one stays unshaded, and no third may.
%! rests on: hitori.lp:repeat hitori.lp:touching
%! fingerprint: 640e6851

place(pair((R,C),(R,C+1),V),(R,D),1) :-
    open((R,D)), number((R,D),V), number((R,C),V), number((R,C+1),V), D != C, D != C+1.
place(pair((R,C),(R+1,C),V),(S,C),1) :-
    open((S,C)), number((S,C),V), number((R,C),V), number((R+1,C),V), S != R, S != R+1.
uses(pair(X,Y,V),(X;Y;Z)) :- place(pair(X,Y,V),Z,_).

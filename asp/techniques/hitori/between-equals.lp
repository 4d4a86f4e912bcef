% A cell between two equal numbers is unshaded, because one of them must be shaded.
%
% Input   open(X), number(X,V)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.2
%! between(X,Y,V): One of the {V}s in {X} and {Y} is shaded, and touches the cell between them.
%! rests on: hitori.lp:repeat hitori.lp:touching
%! fingerprint: d264d99e

place(between((R,C-1),(R,C+1),V),(R,C),0) :- open((R,C)), number((R,C-1),V), number((R,C+1),V).
place(between((R-1,C),(R+1,C),V),(R,C),0) :- open((R,C)), number((R-1,C),V), number((R+1,C),V).
uses(between(X,Y,V),(X;Y)) :- place(between(X,Y,V),_,_).

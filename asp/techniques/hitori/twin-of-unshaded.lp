% A number that is unshaded shades its twins: the equal numbers in its row and column.
%
% Input   number(X,V)
% Output  at_most_one/3, where 0 is unshaded; see docs/techniques.md
%! weight: 1.0
%! kept(Line,V): The {V} in {Cell} is unshaded, and no number may repeat.
%! rests on: hitori.lp:repeat hitori.lp:touching
%! fingerprint: 196b2e22

at_most_one(kept(row(R),V),(R,C),0)    :- number((R,C),V), number((R,D),V), D != C.
at_most_one(kept(column(C),V),(R,C),0) :- number((R,C),V), number((S,C),V), S != R.

% The neighbors of a shaded cell are unshaded.
%
% Input   adjacent(X,Y)
% Output  at_most_one/3, where 1 is shaded; see docs/techniques.md
%! weight: 1.0
%! pair(X,Y): {Cell} is shaded, and shaded cells never touch.
%! rests on: scattered.lp:touching
%! partial
%! fingerprint: 17eca093

at_most_one(pair(X,Y),(X;Y),1) :- adjacent(X,Y), X < Y.

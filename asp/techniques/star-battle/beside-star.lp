% The cells around a star are empty.
%
% Input   cell(X)
% Output  at_most_one/3, where 1 is a star; see docs/techniques.md
%! weight: 1.0
%! pair(X,Y): {Cell} is a star, and stars never touch.
%! rests on: star-battle.lp:touching
%! partial
%! fingerprint: a377b979

touch((R,C),Y) :- cell((R,C)), Y = (R,C+1; R+1,C-1..C+1), cell(Y).
at_most_one(pair(X,Y),(X;Y),1) :- touch(X,Y).

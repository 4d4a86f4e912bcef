% A line that crosses two walls has a shaded cell.
%
% Input   stretch(X,Way,K) and wall(X,Way), of heyawake.lp
% Output  one_of/3, where 1 is shaded; see docs/techniques.md
%! weight: 1.2
%! line(X,Y): The line from {X} to {Y} crosses two walls, so it cannot be all unshaded.
%! rests on: heyawake.lp:three-rooms
%! partial
%! fingerprint: 601d7a29

one_of(line((R,C),(R+K*A+A,C+K*B+B)),(R+J*A,C+J*B),1) :-
    stretch((R,C),(A,B),K), wall((R+K*A,C+K*B),(A,B)), J = 0..K+1.

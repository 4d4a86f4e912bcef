% A 2x2 square has an unshaded cell.
%
% Input   cell(X)
% Output  one_of/3, where 0 is unshaded; see docs/techniques.md
%! weight: 1.2
%! square(X): The 2x2 square at {X} must not be all sea.
%! rests on: nurikabe.lp:pool
%! partial
%! fingerprint: b88f3619

one_of(square((R,C)),(R..R+1,C..C+1),0) :- cell((R,C)), cell((R+1,C+1)).

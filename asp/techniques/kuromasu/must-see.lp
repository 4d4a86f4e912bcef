% A number looks as far one way as it must, if it saw all that it could the other ways.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.4
%! explains: sight
%! places: 0
%! says: {X} could not otherwise see {N} cells.
%! rests on: kuromasu.lp:sight kuromasu.lp:number
%! fingerprint: e4a5165f

% A cell is shaded if a number would otherwise see too many.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.2
%! explains: sight
%! places: 1
%! says: {X} would otherwise see more than {N} cells.
%! rests on: kuromasu.lp:sight kuromasu.lp:number
%! fingerprint: e4a5165f

% A room has all its shaded cells, or just enough open cells for the rest.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.1
%! explains: room
%! rests on: heyawake.lp:room
%! fingerprint: 593fabb7

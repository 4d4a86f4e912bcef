% Try each way to place a room's shaded cells, and keep what all ways agree on.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.8
%! explains: room
%! by trying
%! rests on: heyawake.lp:room scattered.lp:touching
%! fingerprint: f2f6ab4d

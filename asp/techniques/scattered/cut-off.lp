% A cell that would cut the grid if it were shaded is unshaded.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 2.0
%! explains: cut-off
%! by trying
%! rests on: scattered.lp:touching connectivity.lp:cut-off
%! fingerprint: bf61d78f

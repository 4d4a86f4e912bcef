% An unshaded cell with one neighbor left keeps that neighbor unshaded.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.5
%! explains: cut-off
%! rests on: scattered.lp:touching connectivity.lp:cut-off
%! fingerprint: bf61d78f

% A cell that few regions can still reach must lie in one of those.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 2.0
%! explains: no-region
%! rests on: division.lp:no-region
%! for any: in_region/2
%! fingerprint: 3e4de752

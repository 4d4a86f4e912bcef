% Leave connectivity out, and have the engine add a cut for each island that turns up.
%
% Input   nothing
% Output  lazy_connectivity, which tells the engine to do so
%! only when: connectivity = lazy
%! rests on: connectivity.lp:cut-off
%! stands in for: connectivity.lp:cut-off reached/1 walked/1 within/2 longest/1
%! fingerprint: f32e251f

lazy_connectivity.

% An unshaded cell with one neighbor left keeps that neighbor unshaded.
%
% Input   known(X,V), open(X), adjacent(X,Y), grid(Rows,Columns)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.5
%! walled(X): {X} has only one way out left.
%! rests on: scattered.lp:touching connectivity.lp:cut-off
%! partial
%! fingerprint: ecd3fb85

#include "../hitori/only-exit.lp".

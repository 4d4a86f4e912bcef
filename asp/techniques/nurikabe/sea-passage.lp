% A cell that would cut the sea in two if it were land is sea.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 2.5
%! explains: cut-off
%! by trying
%! rests on: sea.lp:cut-off
%! fingerprint: ffe6b148

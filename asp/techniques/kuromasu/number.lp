% A cell with a number is unshaded.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.0
%! explains: number
%! says: A cell with a number is never shaded.
%! rests on: kuromasu.lp:number
%! fingerprint: 4ad83c7f

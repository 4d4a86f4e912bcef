% A cell with a number is unshaded.
%
% Input   open(X), number(X,N)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.0
%! numbers: A cell with a number is never shaded.
%! rests on: kuromasu.lp:number
%! partial
%! fingerprint: df520cf9

place(numbers,X,0) :- number(X,_), open(X).
uses(numbers,X) :- place(numbers,X,_).

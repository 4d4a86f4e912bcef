% A cell has only one candidate left.
%
% Input   open(X), candidate(X,V)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.4
%! alone(X): Every other digit is ruled out of {X}.

#include "counts.lp".

place(alone(X),X,V) :- options(X,1), candidate(X,V).
uses(alone(X),X) :- place(alone(X),_,_).

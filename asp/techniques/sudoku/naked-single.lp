% A cell has only one candidate left.
%
% Input   open(X), candidate(X,V)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.4
%! alone(X): Every other digit is ruled out of {X}.

place(alone(X),X,V) :- open(X), #count { W : candidate(X,W) } = 1, candidate(X,V).
uses(alone(X),X) :- place(alone(X),_,_).

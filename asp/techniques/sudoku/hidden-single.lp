% A digit has only one place left in a box.
%
% Input   candidate(X,V), in_house(X,H)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.0
%! in_box(H,V): In {H}, {V} has only one place left.

place(in_box(box(B),V),X,V) :- candidate(X,V), in_house(X,box(B)),
    not candidate(Y,V) : in_house(Y,box(B)), Y != X.
uses(in_box(H,V),Y) :- place(in_box(H,V),_,_), in_house(Y,H).

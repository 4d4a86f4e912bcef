% A digit has only one place left in a box.
%
% Input   candidate(X,V), in_house(X,H)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.0
%! in_box(H,V): In {H}, {V} has only one place left.

box_spot(box(B),V,X) :- candidate(X,V), in_house(X,box(B)).
box_lacks(H,V) :- box_spot(H,V,_).
last_in_box(H,V) :- box_lacks(H,V), #count { X : box_spot(H,V,X) } = 1.

place(in_box(H,V),X,V) :- last_in_box(H,V), box_spot(H,V,X).
uses(in_box(H,V),Y) :- place(in_box(H,V),_,_), in_house(Y,H).

% A digit has only one place left in a row, a column or any other house.
%
% Input   candidate(X,V), in_house(X,H)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.2
%! in_line(H,V): In {H}, {V} has only one place left.

#include "counts.lp".

place(in_line(H,V),X,V) :- places(H,V,1), spot(H,V,X).
uses(in_line(H,V),Y) :- place(in_line(H,V),_,_), in_house(Y,H).

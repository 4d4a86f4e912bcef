% Shared by the techniques that look for a digit's place. It has no weight, so it is not one itself.
%
% Input   grid(N,N), cell(X), in_house(X,H)
% Output  full(H)   H has a cell for each digit, and so must hold them all

any_house(H) :- in_house(_,H).
full(H) :- any_house(H), grid(N,N), #count { X : in_house(X,H) } = N, cell(X) : in_house(X,H).

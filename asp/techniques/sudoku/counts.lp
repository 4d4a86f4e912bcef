% Shared by the techniques that count. It has no weight, so it is not one itself.
%
% Input   open(X), candidate(X,V), in_house(X,H)
% Output  spot(H,V,X)    X is a place left for V in house H
%         places(H,V,N)  H must hold V, and has N places left for it
%         options(X,N)   X has N candidates left

#include "houses.lp".

spot(H,V,X) :- candidate(X,V), in_house(X,H).
missing(H,V) :- spot(H,V,_), full(H).
places(H,V,N) :- missing(H,V), N = #count { X : spot(H,V,X) }.
options(X,N) :- open(X), N = #count { V : candidate(X,V) }.

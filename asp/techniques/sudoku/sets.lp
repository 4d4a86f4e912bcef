% Shared by the techniques that fit some sets into others. It has no weight, so it is not one itself.
%
% Input   cell(X), digit(V), in_house(X,H)
% Output  entry_of(Set,X,V)   the digits of a cell, and the places for a digit in a house

#include "houses.lp".

entry_of(digits(X),X,V) :- cell(X), digit(V).
entry_of(places(H,V),X,V) :- in_house(X,H), digit(V).

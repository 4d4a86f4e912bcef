% Shared by the X-wing and the swordfish. It has no weight, so it is not one itself.
%
% Input   candidate(X,V), in_house(X,H)
% Output  crosses(V,L,M)     V can go where line L crosses line M
%         few(Way,V,L,N)     V has N places, at most three, in L; Way is rows or columns

#include "counts.lp".

crosses(V,row(R),column(C)) :- candidate((R,C),V).
crosses(V,column(C),row(R)) :- candidate((R,C),V).
few(rows,V,row(R),N)       :- places(row(R),V,N), N <= 3.
few(columns,V,column(C),N) :- places(column(C),V,N), N <= 3.

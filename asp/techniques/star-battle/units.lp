% Shared by the techniques that count stars. It has no weight, so it is not one itself.
%
% Input   known(X,1) for a star, open(X), and in_unit(X,U) and quota(N) of star-battle.lp
% Output  wants(U,K)   the row, column or region U needs K more stars
%         spot(U,X)    X is an open cell of U

wants(U,N-Has) :- in_unit(_,U), quota(N), Has = #count { X : in_unit(X,U), known(X,1) }.
spot(U,X) :- in_unit(X,U), open(X).

% Shared by the techniques that set regions against lines. It has no weight, so it is not one itself.
% A band is one row or column, or several side by side.
%
% Input   what units.lp reads and defines; grid(Rows,Columns)
% Output  lines(A,K)              band A has K lines
%         cleared(Why,A,X)        X is empty, as some regions need just the stars that A does
%         counted_on(Why,Y)       that count rests on Y

#include "units.lp".

band(row(R),row(R)) :- wants(row(R),_).
band(column(C),column(C)) :- wants(column(C),_).
band(rows(R,S),row(R..S)) :- grid(N,_), R = 1..N, S = R+1..R+3, S <= N.
band(columns(C,D),column(C..D)) :- grid(_,N), C = 1..N, D = C+1..C+3, D <= N.
lines(A,K) :- band(A,_), K = #count { U : band(A,U) }.
in_band(A,X) :- band(A,U), spot(U,X).
band_wants(A,Sum) :- lines(A,_), Sum = #sum { K,U : band(A,U), wants(U,K) }.

% A region meets a band if it has an open cell there, and is inside if it has none elsewhere.
meets(A,region(B)) :- in_band(A,X), spot(region(B),X).
inside(A,G) :- meets(A,G), in_band(A,X) : spot(G,X).

% The regions inside need all the stars of the band, so its other cells are empty.
cleared(filled(A),A,X) :- band_wants(A,Sum), #sum { K,G : inside(A,G), wants(G,K) } = Sum,
    in_band(A,X), not spot(G,X) : inside(A,G).
% The band needs all the stars of the regions that meet it, so their cells elsewhere are empty.
cleared(drained(A),A,X) :- band_wants(A,Sum), #sum { K,G : meets(A,G), wants(G,K) } = Sum,
    meets(A,H), spot(H,X), not in_band(A,X), spot(region(_),Y) : in_band(A,Y).

counted_on(Why,Y) :- cleared(Why,A,_), band(A,U), in_unit(Y,U), known(Y,_).
counted_on(Why,Y) :- cleared(Why,A,_), meets(A,G), in_unit(Y,G), known(Y,_).

% Equations over cells, told house by house. The digits in one house differ, so three of them make
% at least 6, and seven are better told by the two that they leave out.
%
% Input   equation(E), weight(E,X,W), right_side(E,S)   the digits, times their weights, make S
%         only_if_extreme(E)    leave E out unless S is near the least or the most that it could be
% Output  whole_house(H,Total)  house H holds every digit, and they make Total

#include "order.lp".

whole_house(H,N*(N+1)/2) :- house(H), grid(N,N), #count { X : in_house(X,H), cell(X) } = N.

% Cut the equation into parts: each cell joins the house that has the most cells of its weight.
company(E,W,H,K) :- equation(E), weight(E,Y,W), in_house(Y,H),
    K = #count { X : weight(E,X,W), in_house(X,H) }.
joins(X,part(E,W,H)) :- equation(E), weight(E,X,W),
    (_,H) = #max { (K,G) : in_house(X,G), company(E,W,G,K); (0,no_house(Y)) : Y = X }.

% A part that covers most of its house gives way to the house's total, less the other cells.
turned(P) :- joins(_,P), P = part(_,_,H), whole_house(H,_), grid(N,N),
    #count { X : joins(X,P) } > N/2.
in_part(X,P) :- joins(X,P), not turned(P).
in_part(X,P) :- turned(P), P = part(_,_,H), in_house(X,H), cell(X), not joins(X,P).
part_size(P,K) :- in_part(_,P), K = #count { X : in_part(X,P) }.
part_of(E,P,W,K)  :- part_size(P,K), P = part(E,W,_), not turned(P).
part_of(E,P,-W,K) :- part_size(P,K), P = part(E,W,_), turned(P).
parts_make(E,S-Known) :- right_side(E,S),
    Known = #sum { W*T,W,H : turned(part(E,W,H)), whole_house(H,T) }.

% Extreme is in the lowest or the highest fifth of what the parts could make.
in_use(E) :- equation(E), not only_if_extreme(E).
in_use(E) :- only_if_extreme(E), parts_make(E,S), grid(N,N),
    Weight = #sum { W*K,P : part_of(E,P,W,K) },
    Range = #sum { |W|*K*(Side-K),P : part_of(E,P,W,K), grid(Side,_) },
    5 * |2*S - Weight*(N+1)| >= 3 * Range.

% Sort the K digits of a part. nth(P,J,V): the J-th smallest is V or more.
sorted(P,K) :- in_use(E), part_of(E,P,_,K), K > 1.
part_holds(P,V) :- sorted(P,_), in_part(X,P), value(X,V).
nth(P,J,1..J) :- sorted(P,K), J = 1..K.
{ nth(P,J,J+1..N-K+J) } :- sorted(P,K), J = 1..K, grid(N,N).
%! sum: the digits of a house cannot be put in order
:- nth(P,J,V+1), digit(V), not nth(P,J,V).
%! sum: the digits of a house cannot be put in order
:- sorted(P,K), nth(P,J,V), J < K, not nth(P,J+1,V+1).
%! sum: the digits of a house cannot be put in order
:- nth(P,J,V), not nth(P,J,V+1), not part_holds(P,V).
%! sum: the digits of a house cannot be put in order
:- sorted(P,K), part_holds(P,V), J = 0..K, not nth(P,J,V), nth(P,J+1,V+1) : J < K.

% A digit is the number of bounds that it reaches, so a bound counts before the digit is known.
lone(P,X) :- in_use(E), part_of(E,P,_,1), in_part(X,P).
compared(X) :- lone(_,X).
%! sum: the sums do not fit the totals of the houses
:- in_use(E), parts_make(E,S),
   #sum { W,P,1,V : part_of(E,P,W,1), lone(P,X), at_least(X,V);
          W,P,J,V : part_of(E,P,W,_), nth(P,J,V) } != S.

% The digits of a whole house add up to a known total, 45 in a 9x9 grid. So clues that add can be
% set against houses, and against one another, to give equations that no single clue states.
%
% Input   weighs(I,X,W)   from a shortcut: sum I counts the digit in X, W times (W may be negative)
%         comes_to(I,S)   and then comes to S
% Output  what equations.lp reads

#include "equations.lp".
#defined weighs/3. #defined comes_to/2. #defined all_different/1.

% An area is a house, or a band of up to four rows or columns.
spans(only(H),H) :- whole_house(H,_).
spans(rows(A,B),row(A..B))       :- digit(A), digit(B), A < B < A+4.
spans(columns(A,B),column(A..B)) :- digit(A), digit(B), A < B < A+4.
in_area(X,Area) :- spans(Area,H), in_house(X,H).
overlap(I,Area,K) :- weighs(I,Y,1), in_area(Y,Area),
    K = #count { X : weighs(I,X,1), in_area(X,Area) }.

% Add the sums that lie mostly in an area, and take its houses away. If few cells are left, as
% those that stick out or are not covered, they make a useful equation.
adds_up(mostly(Area),I) :- overlap(I,Area,K), #count { X : weighs(I,X,_) } < 2*K.
takes_away(mostly(Area),H) :- adds_up(mostly(Area),_), spans(Area,H), whole_house(H,_).
equation(mostly(Area)) :- adds_up(mostly(Area),_), #count { X : weight(mostly(Area),X,_) } <= 4.

% A sum whose digits may repeat is an equation by itself, and so are all such sums that meet one
% house: side by side, little killers can cover whole boxes.
adds_up(alone(I),I) :- comes_to(I,_), not all_different(I).
equation(alone(I)) :- adds_up(alone(I),_).
adds_up(meeting(H),I) :- overlap(I,only(H),_), not all_different(I).
equation(meeting(H)) :- adds_up(meeting(H),I), adds_up(meeting(H),J), I < J.
only_if_extreme(meeting(H)) :- equation(meeting(H)).

share(E,X,W,sum(I))    :- adds_up(E,I), weighs(I,X,W).
share(E,X,-1,house(H)) :- takes_away(E,H), in_house(X,H), cell(X).
shared(E,X) :- share(E,X,_,_).
weight(E,X,W) :- shared(E,X), W = #sum { U,From : share(E,X,U,From) }, W != 0.
right_side(E,S) :- equation(E), S = #sum {  T,sum(I)   : adds_up(E,I), comes_to(I,T);
                                           -T,house(H) : takes_away(E,H), whole_house(H,T) }.

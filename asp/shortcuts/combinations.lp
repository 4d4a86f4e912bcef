% The sets of different digits, by size and sum, as a solver's table lists them. A set is a number
% with bit V set for each digit V. The table is the same for all puzzles of a size.
%
% Input   grid(N,N), digit(V)
% Output  tabled(Count)                sets of this size are few enough to be listed
%         combination(Count,Sum,Set), member(Set,V)

tabled(1..N) :- grid(N,N), N <= 12.
tabled(1..6) :- grid(N,N), 12 < N <= 16.

% Pick digits in rising order.
picked(0,0,0,0).
picked(Count+1,Sum+V,Set + 2**V,V) :-
    picked(Count,Sum,Set,Last), tabled(Count+1), grid(N,N), V = Last+1..N.

combination(Count,Sum,Set) :- picked(Count,Sum,Set,_).
member(Set,V) :- combination(_,_,Set), digit(V), Set & 2**V != 0.

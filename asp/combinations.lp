% The sets of different digits that make a sum, as a solver's table lists them. A set is a
% number with bit V set for each digit V, so this is for sides up to 16.
%
% Input   wanted_sum(Count,Sum)
% Output  combination(Count,Sum,Set), member(Set,V)

#defined wanted_sum/2.

% Pick digits in rising order, while the Left still to pick can make the Rest.
picking(Count,Sum,Count,Sum,0,0) :- wanted_sum(Count,Sum).
picking(Count,Sum,Left-1,Rest-V,V,Set + 2**V) :-
    picking(Count,Sum,Left,Rest,Last,Set), Left > 0, grid(N,N), V = Last+1..N,
    Left*V + Left*(Left-1)/2 <= Rest, Rest-V <= (Left-1)*N - (Left-1)*(Left-2)/2.

combination(Count,Sum,Set) :- picking(Count,Sum,0,0,_,Set).
member(Set,V) :- combination(_,_,Set), digit(V), Set & 2**V != 0.

% Running totals. A #sum says what a rule means, but tells the solver little until its cells are
% nearly full. These totals pass bounds both ways at once.
%
% Input   adds(I,P,K,X)            from a shortcut: X is the K-th cell of piece P of clue I
%         sum_limit(I,Most)        no piece of the clue adds up to more
%         fixed_sum(I,S)           optional: every piece adds up to exactly S
% Output  total_at_least(I,P,T)    the piece adds up to T or more

#include "order.lp".
#defined adds/4. #defined sum_limit/2. #defined fixed_sum/2.

compared(X) :- adds(_,_,_,X).
sum_limit(I,S) :- fixed_sum(I,S).
piece_ends(I,P,K) :- adds(I,P,K,_), not adds(I,P,K+1,_).

% The first K cells add up to between K and Top, as each later cell takes at least 1.
sum_top(I,P,0,0) :- adds(I,P,1,_).
sum_top(I,P,K,Top) :- adds(I,P,K,_), piece_ends(I,P,Last), sum_limit(I,Most), grid(N,N),
    Top = (K*N + Most-Last+K - |K*N - (Most-Last+K)|) / 2.  % the smaller of the two

% running(I,P,K,T): the first K cells add up to T or more.
running(I,P,K,K) :- sum_top(I,P,K,_).
{ running(I,P,K,K+1..Top) } :- sum_top(I,P,K,Top).
%! sum: the {Rule} cannot add up
:- clue(I,Rule), adds(I,P,K,X), running(I,P,K-1,T), at_least(X,V), not running(I,P,K,T+V),
   sum_top(I,P,K,Top), T+V <= Top+1.
%! sum: the {Rule} cannot add up
:- clue(I,Rule), adds(I,P,K,X), sum_top(I,P,K-1,Top), T = K-1..Top, digit(V),
   running(I,P,K,T+V+1), not running(I,P,K-1,T+1), not at_least(X,V+1).

total_at_least(I,P,T) :- piece_ends(I,P,K), running(I,P,K,T).
total_at_least(I,P,1..K) :- piece_ends(I,P,K).

%! sum: the {Rule} cannot reach {S}
:- clue(I,Rule), fixed_sum(I,S), piece_ends(I,P,_), not total_at_least(I,P,S).

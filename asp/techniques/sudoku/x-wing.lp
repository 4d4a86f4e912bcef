% In two parallel lines a digit fits only in the same two crossing lines, and so uses those up.
%
% Input   candidate(X,V), in_house(X,H)
% Output  remove/3, uses/3; see docs/techniques.md
%! weight: 3.0
%! wing(V,K,L,M,N): In {K} and {L}, {V} fits only in {M} and {N}, so no other {V} fits in those.
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat sudoku.lp:in_house/2
%! for any: in_house/2 in_box/2
%! fingerprint: 76c68738

#include "lines.lp".

both(V,L,M,N) :- few(_,V,L,2), crosses(V,L,M), crosses(V,L,N), M < N.
wing(V,K,L,M,N) :- both(V,K,M,N), both(V,L,M,N), K < L.

remove(wing(V,K,L,M,N),X,V) :-
    wing(V,K,L,M,N), spot((M;N),V,X), not in_house(X,K), not in_house(X,L).
uses(wing(V,K,L,M,N),X,V) :- remove(wing(V,K,L,M,N),_,_), in_house(X,(K;L)).

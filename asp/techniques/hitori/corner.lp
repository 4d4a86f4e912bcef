% A pair of equal numbers in the four cells of a corner keeps one of its exits unshaded.
%
% Input   open(X), number(X,V), grid(Rows,Columns)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.6
%! corner(K,A,T,B): Shading {B} would unshade {T} and so shade its twin {A}, walling in the corner {K}.
%! rests on: hitori.lp:repeat hitori.lp:touching hitori.lp:all-shaded connectivity.lp:cut-off
%! fingerprint: dffbc6d1

% K is a corner, A and B are its neighbors, and D touches both.
inward(rows,1,2) :- grid(N,_), N > 1.      inward(rows,N,N-1) :- grid(N,_), N > 1.
inward(columns,1,2) :- grid(_,N), N > 1.   inward(columns,N,N-1) :- grid(_,N), N > 1.
block((R,C),(R,D),(S,C),(S,D)) :- inward(rows,R,S), inward(columns,C,D).
block(K,B,A,D) :- block(K,A,B,D).

place(corner(K,A,T,B),B,0) :- block(K,A,B,D), open(B), T = (K;D), number(A,V), number(T,V).
uses(corner(K,A,T,B),(K;A;T)) :- place(corner(K,A,T,B),_,_).

% Shared by the techniques about what a number sees. It has no weight, so it is not one itself.
%
% Input   known(X,V), open(X), number(X,N), way(A,B), cell(X)
% Output  could_see(X,Way,K,Y)   Y is K steps from X, and nothing up to there is known to be shaded
%         does_see(X,Way,K)      the first K cells are known to be unshaded
%         viewed(X,Y)            what is known of Y bears on what X sees

could_see(X,(A,B),0,X) :- number(X,_), way(A,B).
could_see(X,(A,B),K+1,Y) :- could_see(X,(A,B),K,(R,C)), Y = (R+A,C+B), cell(Y), not known(Y,1).

does_see(X,Way,0) :- could_see(X,Way,0,_).
does_see(X,Way,K+1) :- does_see(X,Way,K), could_see(X,Way,K+1,Y), known(Y,0).

viewed(X,Y) :- could_see(X,(A,B),_,(R,C)), Y = (R,C; R+A,C+B), known(Y,_).

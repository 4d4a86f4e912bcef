% Kuromasu: shade cells so that each number counts the unshaded cells that it sees in its row and
% column, as far as the next shaded cell and itself included; a ? may be any number. Numbers are not
% shaded, no two shaded cells share a side, and the unshaded cells are all connected by their sides.
%
% Input     grid(Rows,Columns)
%           number(X,N)    cell X = (Row,Column) shows N; with sign(X,unknown), it shows a ?
% Output    shaded(X)
% Constant  connectivity   see parts/connectivity.lp
% Run       clingo asp/kuromasu.lp instances/kinds/kuromasu.lp 2
%! also called: kurodoko, range
%! size: 9
%! sign: ? unknown
%! symmetry: rotate180
%! draw: circled-numbers

% This part guesses the shading, keeps shaded cells apart and connects the others.
#include "parts/scattered.lp".
#defined number/2. #defined sign/2.

%! number: {X} shows a number and is shaded
:- number(X,_), shaded(X).
%! number: {X} shows a ? and is shaded
:- sign(X,unknown), shaded(X).

% sees(X,Way,K): the number in X sees the cell that is K steps away. Seeing N steps is
% already too many, so there is no need to look further.
way(0,1; 0,-1; 1,0; -1,0).
sees(X,(A,B),0) :- number(X,_), way(A,B).
sees((R,C),(A,B),K+1) :- sees((R,C),(A,B),K), number((R,C),N), K < N,
    Y = (R + (K+1)*A, C + (K+1)*B), cell(Y), not shaded(Y).

% The number counts its own cell, which leaves N-1 others.
%! sight: the number of cells that {X} sees is not {N}
:- number(X,N), #count { Way,K : sees(X,Way,K), K > 0 } != N-1.

#show shaded/1.

% For the generator: against scattered.lp's wish for shade, leave room for long views.
#program pick.
wish((X,open)) :- cell(X), not shaded(X).

% For the generator: any unshaded cell may show a number, and the rules find the true one.
#program describe.
{ number(X,2..Rows+Columns-1) } 1 :- cell(X), not shaded(X), grid(Rows,Columns).

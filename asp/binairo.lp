% Binairo: fill each cell with 0 or 1. Every row and column has as many of the one as of the other.
% No three equal digits stand side by side, across or down.
%
% Input     grid(Rows,Columns)
%           given(X,V)   cell X = (Row,Column) must hold V, where 1 stands for 0, and 2 for 1
% Output    value(X,V)   cell X holds V
% Constant  distinct     with 1, no two rows are alike, and no two columns
% Run       clingo asp/binairo.lp instances/kinds/binairo.lp 2
%! also called: takuzu, unruly, binary-puzzle
%! size: 8
%! symbols: 0 1
%! say: Fill each cell with 0 or 1.
%! say: Every row has {N : grid(_,C), N = C/2, C \ 2 = 0} of each digit.
%! say: {: grid(_,C), C \ 2 = 1} Every row has one more of one digit than of the other.
%! say: Every column has {N : grid(R,_), N = R/2, R \ 2 = 0} of each digit.
%! say: {: grid(R,_), R \ 2 = 1} Every column has one more of one digit than of the other.
%! say: No three equal digits stand side by side, across or down.
%! say: {: distinct = 1} No two rows are alike, and no two columns.

#include "parts/grid.lp".
#defined given/2.

%! choices: 0 1
#const distinct = 0.

% Generate: every cell takes one of the two values.
%! one-digit: {X} does not hold exactly one digit
{ value(X,1..2) } = 1 :- cell(X).

% Test: the givens are kept.
%! given: {X} does not hold its given {V}
:- given(X,V), not value(X,V).

% at(Line,K,X): X is the K-th cell of this row or column.
at(row(R),C,(R,C))    :- cell((R,C)).
at(column(C),R,(R,C)) :- cell((R,C)).
length(Line,N) :- at(Line,N,_), not at(Line,N+1,_).

% "/" rounds down, so a line of odd length may have one more of either digit.
%! half: {Line} holds {V} in more than half its cells
:- length(Line,N), V = 1..2, #count { X : at(Line,_,X), value(X,V) } > (N+1)/2.

%! three: {X}, {Y} and {Z} all hold {V}
:- at(Line,K,X), at(Line,K+1,Y), at(Line,K+2,Z), value(X,V), value(Y,V), value(Z,V).

parallel(row(R),row(S))       :- distinct = 1, length(row(R),_), length(row(S),_), R < S.
parallel(column(C),column(D)) :- distinct = 1, length(column(C),_), length(column(D),_), C < D.
differ(A,B) :- parallel(A,B), at(A,K,X), at(B,K,Y), value(X,V), not value(Y,V).

%! distinct: {A} and {B} are alike
:- parallel(A,B), not differ(A,B).

#show value/2.

% For the generator: toss a coin for each cell.
#program pick.
wish((X,V)) :- value(X,V).

% Constraints that follow from Hitori's rules, for studying what they do to the solver's speed.
%
% Input      grid/2, cell(X), adjacent(X,Y), number(X,V), shaded(X)
% Output     hides_solutions   if a constraint is on that keeps some solutions from being found
% Constants  white_neighbors, sandwich, pair_isolation, corners, unique_cell: 1 is on
% Run        as part of hitori.lp, with -c sandwich=1 and so on
%
% All are off because none makes the default model faster: see docs/studies.md.

%! choices: 0 1
#const white_neighbors = 0.
%! choices: 0 1
#const sandwich = 0.
%! choices: 0 1
#const pair_isolation = 0.
%! choices: 0 1
#const corners = 0.
%! choices: 0 1
%! other tools: 0
#const unique_cell = 0.

% Every cell has an unshaded neighbor. In three cells or fewer, one may be unshaded alone.
%! shortcut
:- white_neighbors = 1, grid(Rows,Columns), Rows * Columns > 3, cell(X), shaded(Y) : adjacent(X,Y).

% One of two equal numbers is shaded, so a cell between them is not.
%! shortcut
:- sandwich = 1, number((R,C-1),V), number((R,C+1),V), shaded((R,C)).
%! shortcut
:- sandwich = 1, number((R-1,C),V), number((R+1,C),V), shaded((R,C)).

% One of two touching equal numbers is unshaded, so any third in their line is shaded.
%! shortcut
:- pair_isolation = 1, number((R,C),V), number((R,C+1),V), number((R,D),V),
   D != C, D != C+1, not shaded((R,D)).
%! shortcut
:- pair_isolation = 1, number((R,C),V), number((R+1,C),V), number((S,C),V),
   S != R, S != R+1, not shaded((S,C)).

% K is a corner, A and B are its neighbors, and D touches both. If A equals K or D, then shading
% B would shade A as well and wall K in.
%! shortcut
one_in(rows,(1,2;N,N-1))    :- corners = 1, grid(N,_), N > 1.
%! shortcut
one_in(columns,(1,2;N,N-1)) :- corners = 1, grid(_,N), N > 1.
%! shortcut
corner_block((R,C),A,B,(S,D)) :-
    one_in(rows,(R,S)), one_in(columns,(C,D)), (A,B) = ((R,D),(S,C);(S,C),(R,D)).
%! shortcut
:- corners = 1, corner_block(K,A,B,D), number(A,V), number((K;D),V), shaded(B).

% A number with no twin stays unshaded. That holds in a puzzle's only solution, but it can hide
% a second one, so with it the tools never say "unique".
hides_solutions :- unique_cell = 1.
%! shortcut
:- unique_cell = 1, number((R,C),V), shaded((R,C)),
   #count { D : number((R,D),V) } = 1, #count { S : number((S,C),V) } = 1.

% A tall building cannot stand so near that too few would be seen; and if only one is seen, it is
% the tallest.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 1.5
%! rests on: skyscrapers.lp:skyscrapers skyscrapers.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 3fde79a2

view(I,X,S) :- clue(I,skyscrapers), clue_cell(I,1,X), clue_value(I,1,S).

% At most K buildings show up to the K-th, and N-V taller ones behind it.
%! too-tall: fewer than {S} buildings are seen from {X}
:- view(I,X,S), grid(N,N), #count { K,V : clue_cell(I,K,Y), value(Y,V), K + N-V < S } > 0.

%! hides-none: more than one building is seen from {X}
:- view(I,X,1), grid(N,N), not value(X,N),
   clue_cell(I,N,_), in_house(X,H), in_house(Y,H) : clue_cell(I,_,Y).

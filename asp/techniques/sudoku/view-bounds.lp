% A tall building cannot stand so near that too few would be seen; and if only one is seen, it is
% the tallest.
%
% Input   candidate(X,V), grid(N,N), in_house(X,H), and clue(I,skyscrapers) with its cells and value
% Output  remove/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.5
%! too_tall(I,X,S): {S} buildings must be seen from {X}, so the tall ones stand further back.
%! only_one(I,X): Just one building is seen from {X}, so the tallest stands in front.
%! rests on: skyscrapers.lp:skyscrapers skyscrapers.lp:malformed/2
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! for any: in_house/2
%! fingerprint: 9aad9dd2

view(I,X,S) :- clue(I,skyscrapers), clue_cell(I,1,X), clue_value(I,1,S).

% Up to the K-th cell at most K are seen, and after it only the N-V that are taller.
remove(too_tall(I,X,S),Y,V) :- view(I,X,S), clue_cell(I,K,Y), candidate(Y,V), grid(N,N), K + N-V < S.
remove(only_one(I,X),X,V) :- view(I,X,1), candidate(X,V), grid(N,N), V < N,
    clue_cell(I,N,_), in_house(X,H), in_house(Y,H) : clue_cell(I,_,Y).

uses(too_tall(I,X,S),Y) :- remove(too_tall(I,X,S),Y,_).
uses(only_one(I,X),X) :- remove(only_one(I,X),_,_).
uses_clue(too_tall(I,X,S),I) :- remove(too_tall(I,X,S),_,_).
uses_clue(only_one(I,X),I) :- remove(only_one(I,X),_,_).

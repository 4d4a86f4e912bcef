% A cage holds only digits that are part of some way of making its target.
%
% Input   known(X,V), candidate(X,V), changed(X), and the clues of calcudoku.lp
% Output  remove/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.7
%! target(I,T,X): Try each way for the cage at {X} to make {T}.
%! rests on: calcudoku.lp:add calcudoku.lp:subtract calcudoku.lp:multiply calcudoku.lp:divide
%! rests on: sudoku.lp:one-digit sudoku.lp:repeat
%! partial
%! fingerprint: 6528a5cf

% A cage is due for another look when one of its cells has changed.
due(I,Op,T) :- clue(I,Op), Op = (add;subtract;multiply;divide), clue_value(I,1,T),
    clue_cell(I,_,X), changed(X).
choice(I,K,V) :- due(I,_,_), clue_cell(I,K,X), candidate(X,V).
choice(I,K,V) :- due(I,_,_), clue_cell(I,K,X), known(X,V).
% The K-th cell shares a row or column with the one before it.
in_line(I,K) :- clue_cell(I,K-1,(R,C)), clue_cell(I,K,(S,D)), (R-S)*(C-D) = 0.

% move(I,K,Rest,V,Left): with Rest still to make, the K-th cell takes V and leaves Left.
% A way remembers its last digit, which a next cell in the same line cannot repeat.
way(I,0,T,0) :- due(I,_,T).
rest(I,K,Rest) :- way(I,K-1,Rest,_), clue_cell(I,K,_).
move(I,K,Rest,V,Rest-V) :- due(I,add,_), rest(I,K,Rest), choice(I,K,V), V <= Rest.
move(I,K,Rest,V,Rest/V) :- due(I,multiply,_), rest(I,K,Rest), choice(I,K,V), Rest \ V = 0.
move(I,1,T,V,V) :- due(I,(subtract;divide),T), choice(I,1,V).
move(I,2,W,V,0) :- due(I,subtract,T), rest(I,2,W), choice(I,2,V), |V-W| = T.
move(I,2,W,V,1) :- due(I,divide,T), rest(I,2,W), choice(I,2,V), T < 100, V-W = (W*T-W; V-V*T).
link(I,K,Rest,W,Left,V) :- way(I,K-1,Rest,W), move(I,K,Rest,V,Left), V != W : in_line(I,K).
way(I,K,Left,V) :- link(I,K,_,_,Left,V).

% Work back from the ways that use the target up, and remove the digits that none of them takes.
goal(I,0) :- due(I,(add;subtract),_).
goal(I,1) :- due(I,(multiply;divide),_).
ends(I,K,Left,V) :- way(I,K,Left,V), goal(I,Left), not clue_cell(I,K+1,_).
ends(I,K-1,Rest,W) :- ends(I,K,Left,V), link(I,K,Rest,W,Left,V).

remove(target(I,T,First),X,V) :- due(I,_,T), clue_cell(I,1,First), clue_cell(I,K,X),
    candidate(X,V), not ends(I,K,_,V).
uses(target(I,T,First),X) :- remove(target(I,T,First),_,_), clue_cell(I,_,X).
uses_clue(target(I,T,First),I) :- remove(target(I,T,First),_,_).

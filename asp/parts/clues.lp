% What the rules for placed clues have in common.
%
% Input   clue(I,Rule)         clue number I belongs to Rule, with - written as _
%         clue_cell(I,K,X)     its K-th cell, from 1
%         clue_value(I,K,V)    its K-th value, from 1
%         all_different(I)     from a rule: no digit repeats in the clue
% Output  in_clue(I,X)         X is one of its cells
%         next_in(I,X,Y)       Y is the cell that is listed after X
%         cells_in(I,N)        it has N cells
%         values_in(I,N)       it has N values
%         dotted(X,Y)          a dot of either colour joins X and Y
%
% Every rule asks for clue(I,Rule), which is how explain switches a clue off.
% A rule derives malformed(I,Message) to refuse a clue that was typed wrongly.

#defined clue/2. #defined clue_cell/3. #defined clue_value/3.
#defined all_different/1. #defined value/2.

in_clue(I,X) :- clue_cell(I,_,X).
next_in(I,X,Y) :- clue_cell(I,K,X), clue_cell(I,K+1,Y).
cells_in(I,N) :- clue_cell(I,N,_), not clue_cell(I,N+1,_).
values_in(I,N) :- clue_cell(I,1,_), N = #count { K : clue_value(I,K,_) }.
dotted(X,Y) :- clue(I,(white_dot;black_dot)), in_clue(I,X), in_clue(I,Y), X != Y.

%! repeat: {X} and {Y} both hold {V} in one {Rule}
:- clue(I,Rule), all_different(I), in_clue(I,X), in_clue(I,Y), X < Y, value(X,V), value(Y,V).
malformed(I,"it names a cell twice") :- all_different(I), clue_cell(I,K,X), clue_cell(I,L,X), K < L.

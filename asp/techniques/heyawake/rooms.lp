% Shared by the techniques about rooms. It has no weight, so it is not one itself.
%
% Input   known(X,V), open(X), region(X,B), and clue(I,room) with its cell and value
% Output  in_room(I,X)       X is in the room of clue I
%         owes(I,X,N,K)      the room of X has the number N, and needs K more shaded

in_room(I,Y) :- clue(I,room), clue_cell(I,1,X), region(X,B), region(Y,B).
owes(I,X,N,N-Has) :- clue(I,room), clue_cell(I,1,X), clue_value(I,1,N),
    Has = #count { Y : in_room(I,Y), known(Y,1) }.

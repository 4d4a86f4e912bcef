% Which clues lie along a row or a column, with no gap.
%
% Input   clue_cell(I,K,X), and next_in(I,X,Y) of clues.lp
% Output  straight(I,Way)   each cell is one step on from the last; Way is (0,1) for rightwards

% Read the colon as "for all": every step from one cell of the clue to the next is Way.
straight(I,Way) :- clue_cell(I,1,_), Way = (0,1; 0,-1; 1,0; -1,0),
    Way = (S-R,D-C) : next_in(I,(R,C),(S,D)).

% kind: futoshiki
% rules: classic
% Run with  clingo asp/futoshiki.lp instances/kinds/futoshiki.lp 2
grid(5,5).
clue(1,less). clue_cell(1,1,(1,1)). clue_cell(1,2,(2,1)).
clue(2,less). clue_cell(2,1,(1,4)). clue_cell(2,2,(1,5)).
clue(3,less). clue_cell(3,1,(2,1)). clue_cell(3,2,(3,1)).
clue(4,less). clue_cell(4,1,(3,4)). clue_cell(4,2,(3,3)).
clue(5,less). clue_cell(5,1,(4,1)). clue_cell(5,2,(4,2)).
clue(6,less). clue_cell(6,1,(4,4)). clue_cell(6,2,(3,4)).
clue(7,less). clue_cell(7,1,(4,5)). clue_cell(7,2,(3,5)).
clue(8,less). clue_cell(8,1,(5,2)). clue_cell(8,2,(5,3)).
clue(9,less). clue_cell(9,1,(5,3)). clue_cell(9,2,(4,3)).
clue(10,less). clue_cell(10,1,(5,4)). clue_cell(10,2,(4,4)).

% kind: calcudoku
% rules: classic
% Run with  clingo asp/calcudoku.lp instances/kinds/calcudoku.lp 2
grid(5,5).
clue(1,add). clue_cell(1,1,(2,3)). clue_cell(1,2,(2,4)). clue_value(1,1,7).
clue(2,add). clue_cell(2,1,(4,5)). clue_cell(2,2,(5,4)). clue_cell(2,3,(5,5)). clue_value(2,1,9).
clue(3,divide). clue_cell(3,1,(1,3)). clue_cell(3,2,(1,4)). clue_value(3,1,2).
clue(4,divide). clue_cell(4,1,(2,5)). clue_cell(4,2,(3,5)). clue_value(4,1,2).
clue(5,divide). clue_cell(5,1,(3,2)). clue_cell(5,2,(4,2)). clue_value(5,1,4).
clue(6,add). clue_cell(6,1,(1,5)). clue_value(6,1,5).
clue(7,multiply). clue_cell(7,1,(3,1)). clue_cell(7,2,(4,1)). clue_value(7,1,10).
clue(8,multiply). clue_cell(8,1,(5,1)). clue_cell(8,2,(5,2)). clue_cell(8,3,(5,3)). clue_value(8,1,24).
clue(9,subtract). clue_cell(9,1,(1,1)). clue_cell(9,2,(2,1)). clue_value(9,1,3).
clue(10,subtract). clue_cell(10,1,(1,2)). clue_cell(10,2,(2,2)). clue_value(10,1,2).
clue(11,subtract). clue_cell(11,1,(3,3)). clue_cell(11,2,(3,4)). clue_value(11,1,1).
clue(12,subtract). clue_cell(12,1,(4,3)). clue_cell(12,2,(4,4)). clue_value(12,1,4).

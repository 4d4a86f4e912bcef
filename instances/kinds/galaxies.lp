% kind: galaxies
% rules: classic
% Run with  clingo asp/galaxies.lp instances/kinds/galaxies.lp 2
grid(7,7).
clue(1,galaxy). clue_cell(1,1,(1,1)). clue_cell(1,2,(2,1)).
clue(2,galaxy). clue_cell(2,1,(1,2)).
clue(3,galaxy). clue_cell(3,1,(1,3)).
clue(4,galaxy). clue_cell(4,1,(1,5)).
clue(5,galaxy). clue_cell(5,1,(1,6)).
clue(6,galaxy). clue_cell(6,1,(1,7)).
clue(7,galaxy). clue_cell(7,1,(2,2)). clue_cell(7,2,(2,3)).
clue(8,galaxy). clue_cell(8,1,(2,6)). clue_cell(8,2,(2,7)). clue_cell(8,3,(3,6)). clue_cell(8,4,(3,7)).
clue(9,galaxy). clue_cell(9,1,(3,3)).
clue(10,galaxy). clue_cell(10,1,(4,3)). clue_cell(10,2,(5,3)).
clue(11,galaxy). clue_cell(11,1,(4,7)). clue_cell(11,2,(5,7)).
clue(12,galaxy). clue_cell(12,1,(5,4)). clue_cell(12,2,(5,5)). clue_cell(12,3,(6,4)). clue_cell(12,4,(6,5)).
clue(13,galaxy). clue_cell(13,1,(6,1)).
clue(14,galaxy). clue_cell(14,1,(6,2)). clue_cell(14,2,(7,2)).
clue(15,galaxy). clue_cell(15,1,(6,6)). clue_cell(15,2,(6,7)). clue_cell(15,3,(7,6)). clue_cell(15,4,(7,7)).

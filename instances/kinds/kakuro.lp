% kind: kakuro
% rules: classic
% Run with  clingo asp/kakuro.lp instances/kinds/kakuro.lp 2
grid(7,7).
clue(1,run). clue_cell(1,1,(2,5)). clue_cell(1,2,(2,6)). clue_cell(1,3,(2,7)). clue_value(1,1,24).
clue(2,run). clue_cell(2,1,(2,5)). clue_cell(2,2,(3,5)). clue_cell(2,3,(4,5)). clue_cell(2,4,(5,5)). clue_cell(2,5,(6,5)). clue_value(2,1,30).
clue(3,run). clue_cell(3,1,(2,6)). clue_cell(3,2,(3,6)). clue_value(3,1,15).
clue(4,run). clue_cell(4,1,(2,7)). clue_cell(4,2,(3,7)). clue_value(4,1,16).
clue(5,run). clue_cell(5,1,(3,3)). clue_cell(5,2,(3,4)). clue_cell(5,3,(3,5)). clue_cell(5,4,(3,6)). clue_cell(5,5,(3,7)). clue_value(5,1,35).
clue(6,run). clue_cell(6,1,(3,3)). clue_cell(6,2,(4,3)). clue_value(6,1,11).
clue(7,run). clue_cell(7,1,(3,4)). clue_cell(7,2,(4,4)). clue_cell(7,3,(5,4)). clue_cell(7,4,(6,4)). clue_cell(7,5,(7,4)). clue_value(7,1,18).
clue(8,run). clue_cell(8,1,(4,3)). clue_cell(8,2,(4,4)). clue_cell(8,3,(4,5)). clue_value(8,1,7).
clue(9,run). clue_cell(9,1,(5,4)). clue_cell(9,2,(5,5)). clue_cell(9,3,(5,6)). clue_value(9,1,22).
clue(10,run). clue_cell(10,1,(5,6)). clue_cell(10,2,(6,6)). clue_value(10,1,16).
clue(11,run). clue_cell(11,1,(6,2)). clue_cell(11,2,(6,3)). clue_cell(11,3,(6,4)). clue_cell(11,4,(6,5)). clue_cell(11,5,(6,6)). clue_value(11,1,33).
clue(12,run). clue_cell(12,1,(6,2)). clue_cell(12,2,(7,2)). clue_value(12,1,10).
clue(13,run). clue_cell(13,1,(6,3)). clue_cell(13,2,(7,3)). clue_value(13,1,12).
clue(14,run). clue_cell(14,1,(7,2)). clue_cell(14,2,(7,3)). clue_cell(14,3,(7,4)). clue_value(14,1,7).

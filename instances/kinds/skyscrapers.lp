% kind: skyscrapers
% rules: classic
% Run with  clingo asp/skyscrapers.lp instances/kinds/skyscrapers.lp 2
grid(5,5).
given((1,2),2).
given((5,3),2).
clue(1,skyscrapers). clue_cell(1,1,(1,1)). clue_cell(1,2,(2,1)). clue_cell(1,3,(3,1)). clue_cell(1,4,(4,1)). clue_cell(1,5,(5,1)). clue_value(1,1,2).
clue(2,skyscrapers). clue_cell(2,1,(1,4)). clue_cell(2,2,(2,4)). clue_cell(2,3,(3,4)). clue_cell(2,4,(4,4)). clue_cell(2,5,(5,4)). clue_value(2,1,2).
clue(3,skyscrapers). clue_cell(3,1,(1,5)). clue_cell(3,2,(1,4)). clue_cell(3,3,(1,3)). clue_cell(3,4,(1,2)). clue_cell(3,5,(1,1)). clue_value(3,1,2).
clue(4,skyscrapers). clue_cell(4,1,(2,1)). clue_cell(4,2,(2,2)). clue_cell(4,3,(2,3)). clue_cell(4,4,(2,4)). clue_cell(4,5,(2,5)). clue_value(4,1,4).
clue(5,skyscrapers). clue_cell(5,1,(3,1)). clue_cell(5,2,(3,2)). clue_cell(5,3,(3,3)). clue_cell(5,4,(3,4)). clue_cell(5,5,(3,5)). clue_value(5,1,2).
clue(6,skyscrapers). clue_cell(6,1,(3,5)). clue_cell(6,2,(3,4)). clue_cell(6,3,(3,3)). clue_cell(6,4,(3,2)). clue_cell(6,5,(3,1)). clue_value(6,1,3).
clue(7,skyscrapers). clue_cell(7,1,(4,1)). clue_cell(7,2,(4,2)). clue_cell(7,3,(4,3)). clue_cell(7,4,(4,4)). clue_cell(7,5,(4,5)). clue_value(7,1,1).
clue(8,skyscrapers). clue_cell(8,1,(4,5)). clue_cell(8,2,(4,4)). clue_cell(8,3,(4,3)). clue_cell(8,4,(4,2)). clue_cell(8,5,(4,1)). clue_value(8,1,2).
clue(9,skyscrapers). clue_cell(9,1,(5,4)). clue_cell(9,2,(4,4)). clue_cell(9,3,(3,4)). clue_cell(9,4,(2,4)). clue_cell(9,5,(1,4)). clue_value(9,1,3).

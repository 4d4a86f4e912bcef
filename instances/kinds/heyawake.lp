% kind: heyawake
% rules: classic
% Run with  clingo asp/heyawake.lp instances/kinds/heyawake.lp 2
grid(7,7). region((1,1),1). region((1,2),1). region((1,3),1). region((1,4),2). region((1,5),3). region((1,6),3). region((1,7),4). region((2,1),5). region((2,2),5). region((2,3),5). region((2,4),5). region((2,5),3). region((2,6),3). region((2,7),4). region((3,1),6). region((3,2),7). region((3,3),8). region((3,4),9). region((3,5),3). region((3,6),3). region((3,7),4). region((4,1),6). region((4,2),7). region((4,3),8). region((4,4),9). region((4,5),10). region((4,6),10). region((4,7),11). region((5,1),6). region((5,2),7). region((5,3),8). region((5,4),12). region((5,5),10). region((5,6),10). region((5,7),11). region((6,1),13). region((6,2),13). region((6,3),14). region((6,4),12). region((6,5),10). region((6,6),10). region((6,7),11). region((7,1),13). region((7,2),13). region((7,3),14). region((7,4),12). region((7,5),15). region((7,6),15). region((7,7),16).
clue(1,room). clue_cell(1,1,(1,1)). clue_value(1,1,2).
clue(2,room). clue_cell(2,1,(1,7)). clue_value(2,1,0).
clue(3,room). clue_cell(3,1,(3,1)). clue_value(3,1,1).
clue(4,room). clue_cell(4,1,(3,4)). clue_value(4,1,0).
clue(5,room). clue_cell(5,1,(4,5)). clue_value(5,1,2).
clue(6,room). clue_cell(6,1,(5,4)). clue_value(6,1,2).
clue(7,room). clue_cell(7,1,(6,1)). clue_value(7,1,1).
clue(8,room). clue_cell(8,1,(6,3)). clue_value(8,1,1).

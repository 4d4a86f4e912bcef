% kind: tents
% rules: classic
% Run with  clingo asp/tents.lp instances/kinds/tents.lp 2
grid(7,7).
sign((1,5),tree). sign((1,7),tree). sign((2,2),tree). sign((3,2),tree). sign((3,4),tree). sign((4,6),tree). sign((4,7),tree). sign((5,3),tree). sign((5,7),tree). sign((6,5),tree). sign((7,1),tree).
clue(1,tents). clue_cell(1,1,(1,1)). clue_cell(1,2,(1,2)). clue_cell(1,3,(1,3)). clue_cell(1,4,(1,4)). clue_cell(1,5,(1,5)). clue_cell(1,6,(1,6)). clue_cell(1,7,(1,7)). clue_value(1,1,3).
clue(2,tents). clue_cell(2,1,(1,1)). clue_cell(2,2,(2,1)). clue_cell(2,3,(3,1)). clue_cell(2,4,(4,1)). clue_cell(2,5,(5,1)). clue_cell(2,6,(6,1)). clue_cell(2,7,(7,1)). clue_value(2,1,1).
clue(3,tents). clue_cell(3,1,(1,2)). clue_cell(3,2,(2,2)). clue_cell(3,3,(3,2)). clue_cell(3,4,(4,2)). clue_cell(3,5,(5,2)). clue_cell(3,6,(6,2)). clue_cell(3,7,(7,2)). clue_value(3,1,3).
clue(4,tents). clue_cell(4,1,(1,3)). clue_cell(4,2,(2,3)). clue_cell(4,3,(3,3)). clue_cell(4,4,(4,3)). clue_cell(4,5,(5,3)). clue_cell(4,6,(6,3)). clue_cell(4,7,(7,3)). clue_value(4,1,1).
clue(5,tents). clue_cell(5,1,(1,4)). clue_cell(5,2,(2,4)). clue_cell(5,3,(3,4)). clue_cell(5,4,(4,4)). clue_cell(5,5,(5,4)). clue_cell(5,6,(6,4)). clue_cell(5,7,(7,4)). clue_value(5,1,2).
clue(6,tents). clue_cell(6,1,(1,5)). clue_cell(6,2,(2,5)). clue_cell(6,3,(3,5)). clue_cell(6,4,(4,5)). clue_cell(6,5,(5,5)). clue_cell(6,6,(6,5)). clue_cell(6,7,(7,5)). clue_value(6,1,1).
clue(7,tents). clue_cell(7,1,(1,6)). clue_cell(7,2,(2,6)). clue_cell(7,3,(3,6)). clue_cell(7,4,(4,6)). clue_cell(7,5,(5,6)). clue_cell(7,6,(6,6)). clue_cell(7,7,(7,6)). clue_value(7,1,1).
clue(8,tents). clue_cell(8,1,(1,7)). clue_cell(8,2,(2,7)). clue_cell(8,3,(3,7)). clue_cell(8,4,(4,7)). clue_cell(8,5,(5,7)). clue_cell(8,6,(6,7)). clue_cell(8,7,(7,7)). clue_value(8,1,2).
clue(9,tents). clue_cell(9,1,(2,1)). clue_cell(9,2,(2,2)). clue_cell(9,3,(2,3)). clue_cell(9,4,(2,4)). clue_cell(9,5,(2,5)). clue_cell(9,6,(2,6)). clue_cell(9,7,(2,7)). clue_value(9,1,0).
clue(10,tents). clue_cell(10,1,(3,1)). clue_cell(10,2,(3,2)). clue_cell(10,3,(3,3)). clue_cell(10,4,(3,4)). clue_cell(10,5,(3,5)). clue_cell(10,6,(3,6)). clue_cell(10,7,(3,7)). clue_value(10,1,3).
clue(11,tents). clue_cell(11,1,(4,1)). clue_cell(11,2,(4,2)). clue_cell(11,3,(4,3)). clue_cell(11,4,(4,4)). clue_cell(11,5,(4,5)). clue_cell(11,6,(4,6)). clue_cell(11,7,(4,7)). clue_value(11,1,1).
clue(12,tents). clue_cell(12,1,(5,1)). clue_cell(12,2,(5,2)). clue_cell(12,3,(5,3)). clue_cell(12,4,(5,4)). clue_cell(12,5,(5,5)). clue_cell(12,6,(5,6)). clue_cell(12,7,(5,7)). clue_value(12,1,1).
clue(13,tents). clue_cell(13,1,(6,1)). clue_cell(13,2,(6,2)). clue_cell(13,3,(6,3)). clue_cell(13,4,(6,4)). clue_cell(13,5,(6,5)). clue_cell(13,6,(6,6)). clue_cell(13,7,(6,7)). clue_value(13,1,2).
clue(14,tents). clue_cell(14,1,(7,1)). clue_cell(14,2,(7,2)). clue_cell(14,3,(7,3)). clue_cell(14,4,(7,4)). clue_cell(14,5,(7,5)). clue_cell(14,6,(7,6)). clue_cell(14,7,(7,7)). clue_value(14,1,1).

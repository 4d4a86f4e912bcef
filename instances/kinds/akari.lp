% kind: akari
% rules: classic
% Run with  clingo asp/akari.lp instances/kinds/akari.lp 2
grid(7,7).
sign((2,1),block). sign((3,3),block). sign((7,3),block). sign((7,5),block).
number((1,3),1). number((1,5),2).
number((3,7),1).
number((4,2),2). number((4,6),1).
number((5,1),2). number((5,5),1).
number((6,7),1).

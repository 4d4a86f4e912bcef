% kind: nurikabe
% rules: classic
% Run with  clingo asp/nurikabe.lp instances/kinds/nurikabe.lp 2
grid(7,7).
number((1,2),1).
number((2,5),4). number((2,7),3).
number((4,2),2). number((4,7),3).
number((5,3),3).
number((6,1),1).
number((7,3),1). number((7,5),1).

% kind: hashi
% rules: classic
% Run with  clingo asp/hashi.lp instances/kinds/hashi.lp 2
grid(7,7).
number((1,2),3). number((1,4),3). number((1,6),1).
number((2,3),3). number((2,5),2).
number((3,2),2). number((3,4),1). number((3,7),3).
number((4,3),2). number((4,5),3).
number((5,2),2). number((5,7),3).
number((7,2),2). number((7,5),4). number((7,7),2).

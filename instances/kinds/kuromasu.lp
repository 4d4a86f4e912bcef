% kind: kuromasu
% rules: classic
% Run with  clingo asp/kuromasu.lp instances/kinds/kuromasu.lp 2
grid(7,7).
number((1,6),8).
number((2,4),7). number((2,7),2).
number((3,1),4).
number((4,1),3). number((4,7),2).
number((6,1),2). number((6,4),2).
number((7,2),6).

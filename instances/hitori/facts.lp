% title: A first Hitori
% kind: hitori
% rules: classic
% Run with  clingo asp/hitori.lp instances/hitori/facts.lp 2
grid(4,4).
number((1,1),2). number((1,2),4). number((1,3),1). number((1,4),3).
number((2,1),2). number((2,2),2). number((2,3),4). number((2,4),1).
number((3,1),1). number((3,2),3). number((3,3),4). number((3,4),3).
number((4,1),1). number((4,2),1). number((4,3),2). number((4,4),4).

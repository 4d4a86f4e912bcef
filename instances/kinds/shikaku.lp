% title: A floor plan
% kind: shikaku
% rules: classic
% Run with  clingo asp/shikaku.lp instances/kinds/shikaku.lp 2
grid(8,8).
number((1,2),8). number((1,5),8).
number((3,4),5).
number((4,2),2). number((4,6),10).
number((5,3),4). number((5,5),4). number((5,8),4).
number((7,1),5).
number((8,4),9). number((8,7),3). number((8,8),2).

% kind: star-battle
% rules: classic
% Run with  clingo asp/star-battle.lp instances/kinds/star-battle.lp 2
grid(6,6). region((1,1),1). region((1,2),1). region((1,3),2). region((1,4),3). region((1,5),3). region((1,6),4). region((2,1),1). region((2,2),1). region((2,3),2). region((2,4),2). region((2,5),4). region((2,6),4). region((3,1),5). region((3,2),6). region((3,3),2). region((3,4),4). region((3,5),4). region((3,6),4). region((4,1),5). region((4,2),6). region((4,3),2). region((4,4),4). region((4,5),4). region((4,6),4). region((5,1),5). region((5,2),6). region((5,3),2). region((5,4),2). region((5,5),4). region((5,6),4). region((6,1),5). region((6,2),5). region((6,3),5). region((6,4),5). region((6,5),4). region((6,6),4).

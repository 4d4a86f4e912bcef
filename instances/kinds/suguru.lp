% kind: suguru
% rules: classic
% Run with  clingo asp/suguru.lp instances/kinds/suguru.lp 2
grid(6,6). region((1,1),1). region((1,2),1). region((1,3),1). region((1,4),1). region((1,5),2). region((1,6),2). region((2,1),3). region((2,2),1). region((2,3),1). region((2,4),2). region((2,5),2). region((2,6),2). region((3,1),3). region((3,2),3). region((3,3),4). region((3,4),4). region((3,5),5). region((3,6),5). region((4,1),3). region((4,2),3). region((4,3),3). region((4,4),4). region((4,5),5). region((4,6),6). region((5,1),7). region((5,2),7). region((5,3),4). region((5,4),4). region((5,5),6). region((5,6),6). region((6,1),7). region((6,2),7). region((6,3),7). region((6,4),4). region((6,5),6). region((6,6),6).
given((1,2),1). given((1,3),5). given((1,6),5).
given((2,3),6). given((2,4),2). given((2,5),3).
given((3,2),5).
given((4,4),6).
given((5,1),3). given((5,2),2). given((5,5),4).
given((6,1),1). given((6,3),4).

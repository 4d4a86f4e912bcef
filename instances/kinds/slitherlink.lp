% title: A winding fence
% kind: slitherlink
% rules: classic
% Run with  clingo asp/slitherlink.lp instances/kinds/slitherlink.lp 2
grid(7,7).
number((1,4),1). number((1,5),2).
number((2,1),0). number((2,2),1). number((2,3),2). number((2,7),2).
number((3,1),2). number((3,5),2). number((3,6),2). number((3,7),2).
number((4,1),2). number((4,3),3). number((4,5),2). number((4,7),3).
number((5,1),2). number((5,2),2). number((5,3),2). number((5,7),2).
number((6,1),2). number((6,5),2). number((6,6),1). number((6,7),3).
number((7,3),3). number((7,4),2).

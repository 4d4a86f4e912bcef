% title: Follow the arrows
% kind: yajilin
% rules: classic
% Run with  clingo asp/yajilin.lp instances/kinds/yajilin.lp 2
grid(7,7).
number((1,2),1). sign((1,2),right). number((1,3),1). sign((1,3),down). number((1,6),2). sign((1,6),down).
number((4,6),0). sign((4,6),left).
number((5,1),2). sign((5,1),right).
sign((6,1),block). number((6,5),0). sign((6,5),up).

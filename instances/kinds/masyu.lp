% kind: masyu
% rules: classic
% Run with  clingo asp/masyu.lp instances/kinds/masyu.lp 2
grid(7,7).
sign((2,3),white). sign((2,4),white). sign((2,5),white). sign((2,7),white). sign((3,1),white). sign((3,2),white). sign((4,5),white). sign((5,2),white). sign((6,4),white). sign((7,3),white). sign((7,6),black).

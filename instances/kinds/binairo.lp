% kind: binairo
% rules: classic
% Run with  clingo asp/binairo.lp instances/kinds/binairo.lp 2
grid(6,6).
given((1,4),1). given((1,5),2). given((1,6),2).
given((2,3),1). given((2,6),1).
given((3,1),2). given((3,3),2). given((3,5),1).
given((4,1),1). given((4,4),1).
given((5,1),1). given((5,2),1).
given((6,2),1). given((6,5),2).

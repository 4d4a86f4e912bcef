% title: Dutch Neighbors
% kind: sudoku
% rules: dutch-neighbors
% Run with  clingo asp/sudoku.lp asp/rules/dutch-neighbors.lp instances/variants/dutch-neighbors.lp 2
grid(9,9). box(3,3).
given((1,4),2). given((1,8),9). given((1,9),6).
given((2,4),4).
given((3,6),5). given((3,7),3). given((3,8),8).
given((4,3),8). given((4,7),6).
given((5,5),7).
given((6,1),1). given((6,2),7).
given((7,4),8). given((7,8),3).
given((8,1),9). given((8,3),7). given((8,6),2).
given((9,5),9). given((9,7),2).

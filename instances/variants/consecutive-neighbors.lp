% title: Consecutive Neighbors
% kind: sudoku
% rules: consecutive-neighbors
% Run with  clingo asp/sudoku.lp asp/rules/consecutive-neighbors.lp instances/variants/consecutive-neighbors.lp 2
grid(9,9). box(3,3).
given((1,4),2). given((1,8),3). given((1,9),1).
given((3,1),1). given((3,7),6).
given((4,3),3). given((4,7),5).
given((6,2),5).
given((7,4),5).
given((8,3),5). given((8,6),8).
given((9,5),1).

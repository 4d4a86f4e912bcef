% title: An easy Sudoku
% kind: sudoku
% rules: classic
% Run with  clingo asp/sudoku.lp instances/sudoku/facts.lp 2
grid(9,9). box(3,3).
given((1,1),2). given((1,3),5). given((1,8),9).
given((2,3),9). given((2,5),5). given((2,6),3). given((2,7),4).
given((3,3),8). given((3,4),7). given((3,9),5).
given((4,1),7). given((4,5),1). given((4,6),2). given((4,8),5).
given((5,3),3). given((5,7),2).
given((6,2),2). given((6,4),5). given((6,5),9). given((6,9),7).
given((7,1),5). given((7,6),1). given((7,7),7).
given((8,3),7). given((8,4),4). given((8,5),3). given((8,7),5).
given((9,2),9). given((9,7),3). given((9,9),1).

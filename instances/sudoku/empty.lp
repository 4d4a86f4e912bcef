% The empty 9x9 Sudoku, as facts for plain clingo.
grid(9,9).

% What hitori.lp needs besides its rules: the grid, its optional inputs, and switches for research.
%
% Input      grid(Rows,Columns)
% Output     what grid.lp defines
% Constants  those of redundant.lp, which are all off by default

#include "grid.lp".
#include "redundant.lp".

% A puzzle may lack these, which is no cause for a warning. Clues are for rules of your own.
#defined number/2.
#defined clue/2. #defined clue_cell/3. #defined clue_value/3.

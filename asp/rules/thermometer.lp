% Digits rise along a thermometer, starting from its bulb.
%
% Input   value(X,V), and clue(I,thermometer) with its cells
% Output  constraints only
%! kind: sudoku
%! title: Thermo
%! clue: thermometer: BULB CELLS
%! draw: thermometer
%! shape: path 3-6
%! say: Digits rise along a {color} thermometer, starting from its bulb.
%! say: One thermometer runs through {cells}.

#include "../parts/clues.lp".

%! thermometer: the thermometer does not rise from {X} to {Y}
:- clue(I,thermometer), next_in(I,X,Y), value(X,V), value(Y,W), V >= W.

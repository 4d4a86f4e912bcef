% Digits rise along a thermometer, starting from its bulb.
%
% Input   value(X,V), and clue(I,thermometer) with its cells
% Output  constraints only
%! kind: sudoku
%! clue: thermometer: BULB CELLS
%! draw: thermometer

#include "../clues.lp".
#include "../order.lp".

compared(X) :- clue(I,thermometer), in_clue(I,X).

%! thermometer: the thermometer does not rise from {X} to {Y}
:- clue(I,thermometer), next_in(I,X,Y), at_least(X,V), not at_least(Y,V+1).

malformed(I,"it takes no value") :- clue(I,thermometer), clue_value(I,_,_).

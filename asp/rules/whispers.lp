% Neighbors along a whisper line differ by at least half the number of digits, rounded up (5 in a
% 9x9), or by the number on the line.
%
% Input   value(X,V), and clue(I,whispers) with its cells and values
% Output  constraints only
%! kind: sudoku
%! title: German Whispers
%! clue: whispers [GAP]: CELLS
%! draw: whispers
%! shape: path 3-7
%! say: Neighbors along a plain {color} line differ by at least {G : whisper_gap(I,G),
%!      values_in(I,0)}.
%! say: {: whisper_gap(I,_), values_in(I,1)} Neighbors along a {color} line with a number on it
%!      differ by at least that number.
%! say: One such line runs through {cells}.
%! say: The number on the line through {cells} is {values}.

#include "../parts/clues.lp".

% whisper(X,Y,Gap): X and Y are neighbors on a line, and must differ by Gap or more.
whisper_gap(I,(N+1)/2) :- clue(I,whispers), values_in(I,0), grid(N,N).
whisper_gap(I,Gap)     :- clue(I,whispers), clue_value(I,1,Gap).
whisper(X,Y,Gap) :- whisper_gap(I,Gap), next_in(I,X,Y).
whisper(Y,X,Gap) :- whisper(X,Y,Gap).

% Read the colon as "for all": Y holds none of the digits that are far enough from V.
%! whispers: {X} holds {V}, and {Y} is less than {Gap} from it
:- whisper(X,Y,Gap), value(X,V), not value(Y,W) : digit(W), |V-W| >= Gap.

% Each cell of a thermometer leaves room for the cells before it and after it.
%
% Input   known(X,V), candidate(X,V), and clue(I,thermometer) with its cells
% Output  remove/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.5
%! rising(I,X): The thermometer must rise from its bulb in {X}.
%! rests on: thermometer.lp:thermometer sudoku.lp:one-digit
%! fingerprint: ef56cd04

% degree(I,K,V): the K-th cell could hold V. V stays if the digits can rise to it from the bulb,
% and from it to the tip.
degree(I,K,V) :- clue(I,thermometer), clue_cell(I,K,X), candidate(X,V).
degree(I,K,V) :- clue(I,thermometer), clue_cell(I,K,X), known(X,V).
from_bulb(I,1,V) :- degree(I,1,V).
from_bulb(I,K,V) :- degree(I,K,V), from_bulb(I,K-1,W), W < V.
to_tip(I,K,V) :- from_bulb(I,K,V), not clue_cell(I,K+1,_).
to_tip(I,K,V) :- from_bulb(I,K,V), to_tip(I,K+1,W), V < W.

remove(rising(I,Bulb),X,V) :- clue(I,thermometer), clue_cell(I,1,Bulb), clue_cell(I,K,X),
    candidate(X,V), not to_tip(I,K,V).
uses(rising(I,Bulb),X) :- remove(rising(I,Bulb),_,_), clue_cell(I,_,X).
uses_clue(rising(I,Bulb),I) :- remove(rising(I,Bulb),_,_).

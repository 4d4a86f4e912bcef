% An arrow's bulb is at least the least that its shaft can make, and at most the most. In turn, it
% limits each cell of the shaft.
%
% Input   known(X,V), candidate(X,V), and clue(I,arrow) with its cells, if its bulb is one cell
% Output  remove/3, uses/2, uses_clue/2; see docs/techniques.md
%! weight: 1.55
%! arrow(I,X,Low,High): The shaft of the arrow from {X} must equal its bulb, and makes at least {Low} and at most {High}.
%! rests on: arrow.lp:arrow sudoku.lp:one-digit
%! fingerprint: 0f9fcb63

% may(I,K,V): the K-th cell could hold V, where the bulb is the first.
on_arrow(I,K,X) :- clue(I,arrow), not clue_value(I,1,_), clue_cell(I,K,X).
may(I,K,V) :- on_arrow(I,K,X), candidate(X,V).
may(I,K,V) :- on_arrow(I,K,X), known(X,V).
least(I,K,V) :- may(I,K,V), V <= W : may(I,K,W).
most(I,K,V)  :- may(I,K,V), V >= W : may(I,K,W).
shaft_range(arrow(I,X,Low,High),I,Low,High) :- on_arrow(I,1,X),
    Low = #sum { V,K : least(I,K,V), K > 1 }, High = #sum { V,K : most(I,K,V), K > 1 }.

remove(Why,X,V) :- shaft_range(Why,I,Low,High), on_arrow(I,1,X), candidate(X,V), not Low <= V <= High.
remove(Why,X,V) :- shaft_range(Why,I,Low,_), on_arrow(I,K,X), K > 1, candidate(X,V),
    least(I,K,L), most(I,1,Bulb), Low - L + V > Bulb.
remove(Why,X,V) :- shaft_range(Why,I,_,High), on_arrow(I,K,X), K > 1, candidate(X,V),
    most(I,K,M), least(I,1,Bulb), High - M + V < Bulb.
uses(Why,X) :- shaft_range(Why,I,_,_), on_arrow(I,_,X).
uses_clue(Why,I) :- shaft_range(Why,I,_,_).

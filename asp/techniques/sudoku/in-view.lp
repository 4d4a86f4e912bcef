% A placed digit leaves the other cells of its houses.
% Weight 0 is bookkeeping: it runs after each step, and is not shown.
%
% Input   just_placed(X,V), candidate(X,V), in_house(X,H)
% Output  remove/3, uses/2; see docs/steps.md
%! weight: 0
%! seen(X,V): {X} holds {V}.

remove(seen(X,V),Y,V) :- just_placed(X,V), in_house(X,H), in_house(Y,H), candidate(Y,V).
uses(seen(X,V),X) :- remove(seen(X,V),_,_).

% Is there a grid that the rules on the givens judge otherwise than "it keeps every given"?
%
% Input   _cell(X), _value(V)   the cells and values to try
%         _blocks               a cell may stay empty
%         _broken               from those rules, rewritten: one of them is broken
% Output  an answer set for each such grid; none if a given is just an assumption

#defined _blocks/0. #defined _broken/0.

{ value(X,V) : _value(V) } 1 :- _cell(X).
:- _cell(X), not value(X,_), not _blocks.
{ given(X,V) : _value(V) } 1 :- _cell(X).

_lost :- given(X,V), not value(X,V).
:- _lost, _broken.
:- not _lost, not _broken.

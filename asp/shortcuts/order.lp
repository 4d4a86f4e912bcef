% Digits as bounds. "At least 4" in one atom makes comparing and adding far cheaper than
% listing the digits does.
%
% Input   compared(X)      from a shortcut: X needs its bounds
% Output  at_least(X,V)    X holds V or more

#defined compared/1.

at_least(X,1) :- compared(X).
at_least(X,V) :- compared(X), value(X,V).
at_least(X,V) :- at_least(X,V+1), digit(V).

%! always
:- value(X,V), at_least(X,V+1).

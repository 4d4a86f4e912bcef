% A piece of the sea with one way out, which is not all of the sea, goes that way.
%
% Input   known(X,V), open(X), adjacent(X,Y)
% Output  place/3, uses/2; see docs/techniques.md
%! weight: 1.5
%! outlet(X): The sea at {X} has only one way to join the rest.
%! rests on: sea.lp:cut-off
%! partial
%! fingerprint: 488286c6

% A mouth is a sea cell with one open neighbor. Its pond is the sea joined to it, and its bank the
% cells around that. It is narrow if just one of those is open. beyond(X,Z): Z is sea elsewhere.
mouth(X) :- known(X,1), #count { Y : adjacent(X,Y), open(Y) } = 1.
pond(X,X) :- mouth(X).
pond(X,Z) :- pond(X,Y), adjacent(Y,Z), known(Z,1).
bank(X,Z) :- pond(X,Y), adjacent(Y,Z), not known(Z,1).
narrow(X) :- mouth(X), #count { Y : bank(X,Y), open(Y) } = 1.
beyond(X,Z) :- narrow(X), Z = #min { Y : known(Y,1), not pond(X,Y) }, known(Z,1).

place(outlet(X),Y,1) :- beyond(X,_), bank(X,Y), open(Y).
uses(outlet(X),(Y;Z)) :- beyond(X,Z), pond(X,Y).
uses(outlet(X),Y) :- beyond(X,_), bank(X,Y), known(Y,0).

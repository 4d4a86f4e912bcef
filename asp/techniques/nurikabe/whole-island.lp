% An island that has all its cells is surrounded by sea.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.0
%! explains: size
%! places: 1
%! says: The island of {X} has no room for more.
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! fingerprint: aee0d8e5

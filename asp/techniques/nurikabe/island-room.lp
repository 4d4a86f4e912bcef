% A cell is land if an island would have too little room without it.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 2.3
%! explains: size
%! places: 0
%! by trying
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! fingerprint: aee0d8e5

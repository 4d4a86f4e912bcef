% A cell beside two islands is sea.
%
% Input   the rules' atoms
% Output  constraints that follow from the rules
%! weight: 1.1
%! explains: two-numbers
%! rests on: nurikabe.lp:size nurikabe.lp:number nurikabe.lp:two-numbers nurikabe.lp:no-number
%! fingerprint: 64440cbc

%! two-numbers: two islands meet in {Y}
:- cell(Y), 2 { island(X,Y) }.

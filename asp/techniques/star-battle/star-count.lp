% A row, column or region has all its stars, or just enough open cells for the rest.
%
% Input   none: it names what the rules give
% Output  none
%! weight: 1.1
%! explains: stars
%! rests on: star-battle.lp:stars star-battle.lp:touching
%! fingerprint: b74aa531

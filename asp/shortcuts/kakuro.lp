% A run picks one set of digits that makes its sum, and holds exactly those.
%
% Input   what kakuro.lp reads and defines
% Output  may_hold(I,V)   some such set has V
%! rests on: kakuro.lp:run kakuro.lp:one-digit kakuro.lp:all_different/1 clues.lp:repeat
%! rests on: clues.lp:malformed/2
%! implies: kakuro.lp:run
%! fingerprint: 492893b5

% A set is a number, with bit V for digit V. List them by picking digits in rising order.
digit_set(0,0,0,0).
digit_set(Count+1,Sum+V,Set + 2**V,V) :- digit_set(Count,Sum,Set,Last), V = Last+1..9.

summed(I,Count,S) :- clue(I,run), clue_value(I,1,S), cells_in(I,Count).
has(Count,S,Set,V) :- summed(_,Count,S), digit_set(Count,S,Set,_), digit(V), Set & 2**V != 0.
may_hold(I,V) :- summed(I,Count,S), has(Count,S,_,V).

{ run_picks(I,Set) } :- summed(I,Count,S), digit_set(Count,S,Set,_).
run_holds(I,V) :- run_picks(I,Set), summed(I,Count,S), has(Count,S,Set,V).

%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), summed(I,Count,S), not run_picks(I,Set) : digit_set(Count,S,Set,_).
%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), summed(I,Count,S), 2 { run_picks(I,Set) : digit_set(Count,S,Set,_) }.
%! run: no set of digits is left that makes {S} in the run
:- clue(I,run), summed(I,_,S), run_holds(I,V), not value(X,V) : in_clue(I,X).
%! run: no set of digits is left that has {V} in {X} and makes {S} in its run
:- clue(I,run), summed(I,_,S), in_clue(I,X), value(X,V), not run_holds(I,V).

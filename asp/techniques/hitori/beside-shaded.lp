% The neighbors of a shaded cell are unshaded.
%
% Input   known(X,1) for shaded, open(X)
% Output  place/3, uses/2; see docs/steps.md
%! weight: 1.0
%! beside(X): {X} is shaded, and shaded cells never touch.

place(beside((R,C)),Y,0) :- known((R,C),1), Y = (R-1,C;R+1,C;R,C-1;R,C+1), open(Y).
uses(beside(X),X) :- place(beside(X),_,_).

% Hitori in CLP(FD). Reads terms puzzle(Rows,Columns,Numbers,Limit), and answers each with a line
% that lists its shadings.
:- use_module(library(clpfd)).
:- initialization(serve, main).

serve :-
    prompt(_, ''),
    read(Term),
    (   Term = puzzle(Rows, Columns, Numbers, Limit)
    ->  findall(Shaded, limit(Limit, hitori(Rows, Columns, Numbers, Shaded)), Found),
        write(Found), nl, flush_output,
        serve
    ;   true
    ).

hitori(Rows, Columns, Numbers, Shaded) :-
    Size is Rows * Columns,
    length(Shaded, Size),
    Shaded ins 0..1,
    Cells =.. [cells|Shaded],
    Border is Size + 1,
    functor(Parents, parents, Border),
    arg(Border, Parents, root),
    Grid = grid(Rows, Columns, Cells, Parents),
    findall(R-C, (between(1, Rows, R), between(1, Columns, C)), Places),
    maplist(constrain(Grid), Places, Shaded),
    foldl(in_lines, Places, Numbers, Shaded, Keyed, []),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    convlist(twins, Groups, Twins),
    maplist(one_unshaded, Twins),
    % Cells with a twin first, in reading order, which keeps a failure near its cause.
    append(Twins, Contested),
    keysort(Contested, Ordered),
    pairs_values(Ordered, First),
    labeling([down], First),
    labeling([down], Shaded).

in_lines(_, 0, _, Rest, Rest) :- !.
in_lines(R-C, N, X, [row(R,N)-((R-C)-X), column(C,N)-((R-C)-X)|Rest], Rest).

twins(_-Group, Group) :- Group = [_,_|_].

one_unshaded([]).
one_unshaded([_-X|Rest]) :- maplist(either_shaded(X), Rest), one_unshaded(Rest).

either_shaded(X, _-Y) :- X + Y #>= 1.

constrain(Grid, Place, X) :-
    Grid = grid(Rows, Columns, Cells, _),
    around(Grid, Place, [0-1, 1-0], Later),
    maplist(apart(Cells, X), Later),
    (   Rows * Columns > 3
    ->  around(Grid, Place, [0-1, 1-0, 0-(-1), (-1)-0], Sides),
        maplist(held(Cells), Sides, Beside),
        length(Beside, Count),
        sum(Beside, #<, Count)
    ;   true
    ),
    freeze(X, (X =:= 0 -> true ; no_loop(Grid, Place))).

apart(Cells, X, Index) :- arg(Index, Cells, Y), X + Y #=< 1.

held(Cells, Index, X) :- arg(Index, Cells, X).

around(grid(Rows, Columns, _, _), R-C, Steps, Indices) :-
    findall(I, (member(A-B, Steps), S is R + A, D is C + B, between(1, Rows, S),
                between(1, Columns, D), I is (S - 1) * Columns + D), Indices).

% Shaded cells cut the grid exactly when, joined by their corners and to the border, they close a
% loop. Parents is a union-find that backtracking undoes.
no_loop(Grid, R-C) :-
    Grid = grid(Rows, Columns, _, Parents),
    I is (R - 1) * Columns + C,
    Size is Rows * Columns,
    Border is Size + 1,
    (min(Rows, Columns) =:= 1 -> Size > 1, memberchk(I, [1, Size]) ; true),
    around(Grid, R-C, [1-1, 1-(-1), (-1)-1, (-1)-(-1)], Corners),
    (length(Corners, 4) -> Links = Corners ; Links = [Border|Corners]),
    setarg(I, Parents, root),
    maplist(join(Parents, I), Links).

join(Parents, I, J) :-
    arg(J, Parents, Parent),
    (   var(Parent)
    ->  true
    ;   root(Parents, I, A), root(Parents, J, B), A =\= B,
        Low is min(A, B), High is max(A, B),
        setarg(Low, Parents, High)
    ).

root(Parents, I, Root) :- arg(I, Parents, P), (P == root -> Root = I ; root(Parents, P, Root)).

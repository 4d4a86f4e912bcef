"""A quick way to ground one form of constraint: on two cells of a line with the same given.

    :- number((R,C),V), number((R,D),V), C < D, not shaded((R,C)), not shaded((R,D)).

Handing clingo every given as a fact costs more than solving does. A constraint of this form, by
rows or columns and with or without each `not`, needs no facts: its instances are listed here.
Any other form is left to clingo.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from clingo.ast import AST

from ..kinds import Kind
from ..puzzle import Grid

_VARIABLE = r"([A-Z]\w*)"


class Twins(NamedTuple):
    by_rows: bool
    signs: tuple[int, int]
    """For the earlier cell's answer atom and the later one's: -1 if it stands under `not`."""

    def bodies(self, grid: Grid, answers: Grid) -> Iterator[tuple[int, int]]:
        """The body of each instance, from the literal of each cell's answer atom."""
        lines: Iterable[tuple[Sequence[int], Sequence[int]]]
        lines = zip(grid, answers) if self.by_rows else zip(zip(*grid), zip(*answers))
        first, second = self.signs
        for givens, literals in lines:
            seen: dict[int, tuple[int, ...]] = {}
            for given, literal in zip(givens, literals):
                if given in seen:
                    for earlier in seen[given]:
                        yield first * earlier, second * literal
                    seen[given] += (literal,)
                elif given:
                    seen[given] = (literal,)


def recognize(statement: AST, kind: Kind) -> Twins | None:
    given = rf"{kind.given.meta.name}\(\({_VARIABLE},{_VARIABLE}\),{_VARIABLE}\)"
    answer = kind.answer.meta.name
    found = re.fullmatch(
        rf"#false :- {given}; {given}; {_VARIABLE} < {_VARIABLE}; "
        rf"(not )?{answer}\(\(\1,\2\)\); (not )?{answer}\(\(\4,\5\)\)\.",
        str(statement),
    )
    if not found:
        return None
    r, c, v, s, d, w, low, high, *negated = found.groups()
    ordered = (low, high) == ((c, d) if r == s else (r, s))
    if v != w or (r == s) == (c == d) or len({r, c, s, d, v}) != 4 or not ordered:
        return None
    return Twins(r == s, (-1 if negated[0] else 1, -1 if negated[1] else 1))

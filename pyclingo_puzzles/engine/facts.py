"""A puzzle as facts for clingo, and the rules' complaints about them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress

from ..puzzle import Clue, PuzzleError, cells
from . import capi
from .control import Grounder
from .job import Job


@lru_cache(maxsize=4)
def cell_terms(size: tuple[int, int]) -> list[int]:
    return [capi.term(cell) for cell in cells(size)]


def _add(
    grounder: Grounder, tables: dict[str, Iterable[Sequence[int]]], step: int | None = None
) -> None:
    """Rows of symbols by predicate. A step's predicates are named as `plan` names them."""
    with grounder.backend() as backend:
        for name, rows in tables.items():
            if step is None:
                capi.add_facts(backend, name, rows)
            else:
                first = capi.term(step)
                capi.add_facts(backend, "_" + name, ((first, *row) for row in rows))


def add_givens(grounder: Grounder, job: Job, step: int | None = None) -> None:
    values = list(chain.from_iterable(job.puzzle.grid))
    rows = zip(cell_terms(job.puzzle.size), map(capi.term, values))
    _add(grounder, {job.kind.given.meta.name: compress(rows, values)}, step)


def add_clues(grounder: Grounder, job: Job, step: int | None = None) -> None:
    """The facts of `clue_facts`, without building them in clorm: that costs as much as a search."""
    if not job.puzzle.clues:
        return
    from ..kinds.clues import ClueCell, ClueRule, ClueValue

    clues = {capi.term(number): clue for number, clue in enumerate(job.puzzle.clues, 1)}

    def listed(part: Callable[[Clue], Sequence[capi.Term]]) -> Iterator[Sequence[int]]:
        for number, clue in clues.items():
            for k, item in enumerate(part(clue), 1):
                yield number, capi.term(k), capi.term(item)

    rules = [(n, capi.function(clue.rule.replace("-", "_"), [])) for n, clue in clues.items()]
    tables = {
        ClueRule.meta.name: rules,
        ClueCell.meta.name: listed(lambda clue: clue.cells),
        ClueValue.meta.name: listed(lambda clue: clue.values),
    }
    _add(grounder, tables, step)


def add_layout(grounder: Grounder, job: Job) -> None:
    """Everything about a puzzle but its givens."""
    grounder.add_facts(job.kind.shape(job.puzzle))
    add_clues(grounder, job)


def refuse_malformed(atoms: dict[int, int], true: int, clues: Sequence[Clue]) -> None:
    """`atoms` are those of malformed/2, in which a fact has the literal `true`."""
    for symbol, literal in atoms.items():
        if literal == true:
            *_, number, why = map(capi.value, capi.arguments(symbol))
            clue = clues[number - 1] if number in range(1, len(clues) + 1) else f"clue {number}"
            raise PuzzleError(f"'{clue}': {str(why).strip(chr(34))}")

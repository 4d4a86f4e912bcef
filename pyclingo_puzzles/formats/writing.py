"""The formats that we write, and writing a puzzle or a solution in one."""

from dataclasses import replace

from ..board import Answer
from ..kinds import kind_of
from ..puzzle import Puzzle, PuzzleError, is_text
from ..rulebook.editions import first_edited
from .common import CannotHold, require_kind
from .table import TABLE

FORMATS = {name: form for name, form in TABLE.items() if form.writer}
_OTHER_NAMES = {
    **dict.fromkeys(("grid", "plain"), "rows"),
    **dict.fromkeys(("one-line", "oneline"), "line"),
    **dict.fromkeys(("facts", "lp"), "asp"),
    "puzz.link": "puzzlink",
    "f-puzzles": "fpuzzles",
    "singlessol": "singles",
    "dimacs": "cnf",
}


def format_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())


def write(
    puzzle: Puzzle, to: str, solution: Answer | None = None, folder: str | None = None
) -> str:
    """The puzzle as text; with a solution, the finished grid."""
    form = FORMATS[to]
    try:
        if to != "json" and any(map(is_text, (puzzle.kind, puzzle.encodings, *puzzle.rules))):
            raise PuzzleError(f"the {to} format cannot hold rules given as text; --to json can")
        require_kind(puzzle, *form.kinds or [puzzle.kind])
        is_link = to in ("puzzlink", "tatham")  # which is played by the site's rules
        if is_link and (path := first_edited(puzzle)):
            raise CannotHold(f"the rules of {path}, which are not ours")
        if solution and kind_of(puzzle).has_givens and not form.holds_marks:
            puzzle = replace(puzzle, grid=solution.grid, marks=())
        elif solution:
            if not form.holds_marks and to not in ("rows", "singles"):
                raise CannotHold(f"a {kind_of(puzzle).title}'s solution")
            puzzle = kind_of(puzzle).with_marks(puzzle, solution.drawn())
        writer = form.function(form.writer)
        text: str = writer(puzzle, folder) if to in ("instance", "asp") else writer(puzzle)
    except CannotHold as error:
        raise error.in_format(to) from None
    return text

"""DIMACS CNF out, and SAT solvers' answers in."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..board import Board, Choice, Layer, cell_entries
from ..kinds import kind_of
from ..puzzle import Puzzle, PuzzleError

_LITERALS = re.compile(r"(?:v\s|SAT\s)?\s*((?:-?[0-9]{1,10}(?:\s+|$))+)(?:Random Seed.*)?")
_NO_MODEL = re.compile(
    r"^(?:s\s+|RESULT:\s*|Instance\s+)?"
    r"(UNSAT|UNKNOWN|INDET|ASSIGNMENT NOT FOUND|ABORT|(Time|Memory) out\b(?![ \t]*[:=]))",
    re.IGNORECASE | re.MULTILINE,
)


def _legend(board: Board, choices: Sequence[Choice]) -> Iterator[str]:
    """What the variables stand for: those of cells by a formula, and those of sides one by one."""
    (rows, columns), in_cells = board.size, len(cell_entries(choices))
    each = in_cells // (rows * columns)
    if board.cell_layer is Layer.VALUE:
        yield f"(r-1)*{columns * each} + (c-1)*{each} + v: row r, column c holds v (all from 1)"
    elif board.cell_layer:
        yield f"(r-1)*{columns} + c: row r, column c is shaded (all from 1)"
    for number, (slot, value) in enumerate(choices[in_cells:], in_cells + 1):
        strands = "" if board.is_binary(slot) else f" has {value} strands"
        yield f"{number}: {board.name(slot)}{strands}"


def write(
    puzzle: Puzzle, choices: Sequence[Choice], variables: int, clauses: Sequence[Sequence[int]]
) -> str:
    """The first variables stand for `choices`."""
    rows, columns = puzzle.size
    rules = ascii(", ".join(puzzle.rules) or "classic")[1:-1]
    head = [
        f"c {ascii(puzzle.kind)[1:-1]} {rows}x{columns}, rules: {rules}",
        *(f"c variable {x}" for x in _legend(kind_of(puzzle).board(puzzle.size), choices)),
        f"c variables above {len(choices)} are helpers",
        f"p cnf {variables} {len(clauses)}",
    ]
    return "\n".join([*head, *(" ".join(map(str, [*clause, 0])) for clause in clauses)]) + "\n"


def _literals(lines: Iterable[str]) -> list[int]:
    # zChaff writes (3) for a variable that may be either, so false will do.
    matches = (_LITERALS.fullmatch(re.sub(r"\((\d+)\)", r"-\1", x.strip())) for x in lines)
    return [int(word) for match in matches if match for word in match[1].split()]


def read_model(text: str) -> list[int] | None:
    """The literals of a competition, MiniSat, zChaff or WalkSAT answer; None if it found none."""
    if _NO_MODEL.search(text):
        return None
    lines = text.splitlines()
    if any(line.startswith("p cnf") for line in lines):
        raise PuzzleError("this is the CNF itself, not a solver's answer to it")
    if marked := [line for line in lines if line.startswith("v ")]:
        lines = marked
    else:
        # WalkSAT and zChaff print tables of numbers before the assignment.
        starts = [k for k, x in enumerate(lines) if re.match(r"Begin assign|Instance [Ss]at", x)]
        lines = lines[starts[-1] + 1 :] if starts else lines
        lines = lines[: next((k for k, x in enumerate(lines) if x.startswith("End assign")), None)]
    if not (literals := _literals(lines)):
        raise PuzzleError("there is no assignment in it; ask the solver to print its model")
    return [literal for literal in literals if literal]

"""DIMACS CNF out, and SAT solvers' answers in."""

import re
from collections.abc import Iterable, Sequence

from ..kinds import kind_of
from ..puzzle import Puzzle, PuzzleError

_LITERALS = re.compile(r"(?:v\s|SAT\s)?\s*((?:-?[0-9]{1,10}(?:\s+|$))+)(?:Random Seed.*)?")
_NO_MODEL = re.compile(
    r"^(?:s\s+|RESULT:\s*|Instance\s+)?"
    r"(UNSAT|UNKNOWN|INDET|ASSIGNMENT NOT FOUND|ABORT|(Time|Memory) out\b(?![ \t]*[:=]))",
    re.IGNORECASE | re.MULTILINE,
)


def write(puzzle: Puzzle, values: range, variables: int, clauses: Sequence[Sequence[int]]) -> str:
    rows, columns = puzzle.size
    if kind_of(puzzle).fills:
        each, v = len(values), "v" if values.start else "v+1"
        meaning = f"(r-1)*{columns * each} + (c-1)*{each} + {v}: row r, column c holds v"
        last = rows * columns * each
    else:
        meaning, last = f"(r-1)*{columns} + c: row r, column c is shaded", rows * columns
    rules = ascii(", ".join(puzzle.rules) or "classic")[1:-1]
    head = [
        f"c {ascii(puzzle.kind)[1:-1]} {rows}x{columns}, rules: {rules}",
        f"c variable {meaning} (all from 1)",
        f"c variables above {last} are helpers",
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

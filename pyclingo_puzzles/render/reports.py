"""The pictures and sentences for check, candidates, explain and generate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt

from ..formats.alphabets import symbol
from ..kinds import KINDS, kind_of
from ..puzzle import Cell, Entry, cell_name, differences, entries, givens, joined
from ..results import CandidatesResult, CheckResult, ExplainResult, GenerateResult, Violation
from .notes import body, cell_list, inside_notes, listed, note, quoted, shown, status, things
from .tiles import (
    FAULT,
    FORCED,
    GIVEN,
    OPEN,
    Line,
    Tile,
    board,
    drawing,
    side_by_side,
    solved_tiles,
)


def _violations(violations: Sequence[Violation], most: int) -> Iterator[Line]:
    by_rule: dict[str, list[Violation]] = defaultdict(list)
    for violation in violations:
        by_rule[violation.rule].append(violation)
    for rule, found in by_rule.items():
        for violation in found[:most]:
            yield note("  " + violation.message)
        if len(found) > most:
            yield note(f"  and {len(found) - most} more of the rule '{rule}' (--json lists all)")


@body.register
def _checked(result: CheckResult, room: int | None) -> Iterator[Line]:
    lit = {cell: FAULT for violation in result.violations for cell in violation.cells}
    yield from shown(result, room, result.source.marks, lit)
    yield from _violations(result.violations, 100)
    if result.status == "valid" and not result.complete:
        yield note("The grid is not full. Whether it can be finished is a question for solve.")


def _pencil_marks(result: CandidatesResult, cell: Cell, given: int, side: int) -> Tile:
    puzzle, (r, c) = result.source, cell
    values = result.candidates[r - 1][c - 1]
    unsure = result.undecided[r - 1][c - 1] if result.undecided else ()
    across = isqrt(side - 1) + 1
    digits = len(symbol(side, puzzle.alphabet))
    each = digits + (digits > 1 or bool(result.undecided))
    down, width = max(2, -(-side // across)), max(digits + 2, across * each) + 2
    if given or (len(values) == 1 and not unsure):
        text = ("[{}]" if given else "={}=").format(symbol(given or values[0], puzzle.alphabet))
        lines = [text.center(width - 2) * (k == (down - 1) // 2) for k in range(down)]
        return Tile(tuple(line.ljust(width) for line in lines), GIVEN if given else FORCED)
    marks = [
        (symbol(v, puzzle.alphabet) if v in values or v in unsure else "·").rjust(digits)
        + "?" * (v in unsure)
        for v in range(1, side + 1)
    ]
    rows = (marks[k * across : (k + 1) * across] for k in range(down))
    return Tile(tuple("".join(mark.ljust(each) for mark in row).ljust(width) for row in rows))


@body.register
def _surveyed(result: CandidatesResult, room: int | None) -> Iterator[Line]:
    puzzle = result.source
    if result.status == "none" and not result.up_to:
        yield from shown(result, room)
        key = "No value occurs in any solution; explain shows why."
    elif not kind_of(puzzle).fills:
        forced, lit = [], {}
        for (r, c), _ in entries(puzzle.grid):
            values = result.candidates[r - 1][c - 1]
            if len(values) == 2:
                lit[r, c] = OPEN
            elif values and not (result.undecided and result.undecided[r - 1][c - 1]):
                forced.append(Entry((r, c), values[0]))
        yield from shown(result, room, forced, lit)
        key = "5# is always shaded, (5) never, and 5* either way."
        if puzzle.kind not in KINDS:
            key = "A cell with # is always shaded, one in brackets never, one with * either way."
        key += " A bare number is undecided." * bool(result.undecided)
    else:
        seen = (value for row in result.candidates for values in row for value in values)
        most, width = max([*puzzle.size, *seen]), puzzle.size[1]
        flat = [_pencil_marks(result, cell, given, most) for cell, given in entries(puzzle.grid)]
        rows = [flat[k : k + width] for k in range(0, len(flat), width)]
        drawn = quoted(drawing(puzzle, rows, inside_notes(room)))
        yield from (
            [status(result), *drawn] if drawn else [*board(puzzle, rows, room), status(result)]
        )
        key = "[5] is given and =5= is forced. Each other digit occurs in some solution."
        key += " 5? is undecided." * bool(result.undecided)
    if result.up_to:
        key = f"This is what deductions up to {result.up_to} leave; some may be in no solution."
    yield note(key)


def _conflict(result: ExplainResult, room: int | None) -> Iterator[Line]:
    yield from shown(result, room, (), dict.fromkeys(result.conflict, FAULT))
    if result.reason:
        yield note(result.reason)
    for repair in result.repairs:
        values = [symbol(value, result.source.alphabet) for value in repair.values]
        change = f", or change it to {joined(values, 'or')}" if values else ""
        yield note(f"To repair it, remove {cell_name(repair.cell)}{change}.")
    for clue in result.repair_clues:
        yield note(f"To repair it, remove '{clue}'.")
    if not (result.repairs or result.repair_clues or result.timed_out):
        yield note("No single removal or change repairs it.")
    if result.conflict or result.conflict_clues:
        named = things(result.conflict, result.conflict_clues)
        if not result.conflict_is_minimal:
            yield note(f"The rules that cannot all be met speak of: {named}")
        elif len(result.conflict) + len(result.conflict_clues) == 1:
            yield note(f"This cannot stand, even by itself: {named}")
        else:
            yield note(
                f"These cannot stand together, but without any one of them the rest can: {named}"
            )
    elif not result.timed_out:
        fault = (
            "cannot be met on these regions" if result.source.regions else "contradict one another"
        )
        yield note(f"The rules {fault}, whatever the grid shows.")
        yield from _violations(result.conflict_constraints, 3)


def _ambiguity(result: ExplainResult, room: int | None) -> Iterator[Line]:
    puzzle, (one, other) = result.source, result.solutions[:2]
    lit = dict.fromkeys(differences(one, other), OPEN)
    pair = [(solved_tiles(puzzle, solution, lit), solution) for solution in (one, other)]
    inner = inside_notes(room)
    first, second = (drawing(puzzle, rows, inner, solution) for rows, solution in pair)
    left, right = (board(puzzle, rows, room, walls=not first) for rows, _ in pair)
    yield from left if first and second else side_by_side(left, right, room)
    yield status(result)
    yield from quoted(side_by_side(first, second, inner) if first and second else [])
    yield note("These two solutions differ in the cells marked *.")
    if result.ambiguous:
        yield note(f"Open in all: {cell_list(result.ambiguous)}")
    if result.additions:
        words = () if kind_of(puzzle).fills else ("unshaded", "shaded")
        added = listed(
            f"{cell_name(cell)}={words[value] if words else symbol(value, puzzle.alphabet)}"
            for cell, value in result.additions
        )
        how = (
            "No one given is enough, but these together make"
            if result.all_additions_needed
            else "Any one of these makes"
        )
        yield note(f"{how} it unique: {added}")


@body.register
def _explained(result: ExplainResult, room: int | None) -> Iterator[Line]:
    if result.status == "none":
        yield from _conflict(result, room)
    elif result.status == "multiple":
        yield from _ambiguity(result, room)
    else:
        yield from shown(result, room, (), dict.fromkeys(result.redundant, OPEN))
        if result.redundant or result.redundant_clues:
            named = things(result.redundant, result.redundant_clues)
            yield note(f"It stays unique without any one of these (but perhaps not two): {named}")
        elif not result.timed_out:
            yield note("Nothing can be dropped: the puzzle is minimal.")


@body.register
def _generated(result: GenerateResult, room: int | None) -> Iterator[Line]:
    yield from shown(result, room)
    facts = [f"Seed {result.seed}"]
    if result.minimal is not None:
        minimal = "minimal" if result.minimal else "not proved minimal"
        facts += [f"{len(givens(result.puzzle))} givens", minimal]
    if result.grade:
        facts.append(f"{result.grade} ({result.score})")
    yield note(", ".join(facts) + ".")
    if result.numbers:
        proved = "which is optimal" if result.optimal else "the fewest found, not proved optimal"
        yield note(
            f"The shading needs exactly {result.numbers_lower_bound} numbers to be a solution. "
            f"It is the only solution with {result.numbers}, {proved}."
        )

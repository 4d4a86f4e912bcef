"""The pictures and sentences for check, candidates, explain and generate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt

from ..board import Layer, Side, Slot, choices_of, marks_of
from ..kinds import KINDS, kind_of
from ..puzzle import (
    Cell,
    Puzzle,
    cell_name,
    cells,
    entries,
    givens,
    joined,
    symbol,
)
from ..results import CandidatesResult, CheckResult, ExplainResult, GenerateResult, Violation
from .notes import (
    board_of,
    faults,
    inside_notes,
    lighting,
    listed,
    note,
    places,
    quoted,
    shown,
    status,
    things,
    view,
    view_of_tiles,
)
from .tiles import FAULT, FORCED, GIVEN, OPEN, Line, Tile, Tiles, side_by_side


def _violations(violations: Sequence[Violation], most: int) -> Iterator[Line]:
    by_rule: dict[str, dict[str, None]] = defaultdict(dict)
    for violation in violations:
        by_rule[violation.rule][violation.message] = None
    for rule, found in by_rule.items():
        for message in list(found)[:most]:
            yield note("  " + message)
        if len(found) > most:
            yield note(f"  and {len(found) - most} more of the rule '{rule}' (--json lists all)")


def checked(result: CheckResult, room: int | None) -> Iterator[Line]:
    yield from shown(result, room, marks_of(result.source), faults(result.violations))
    yield from _violations(result.violations, 100)
    if result.status == "valid" and not result.complete:
        yield note("The grid is not full. Whether it can be finished is a question for solve.")


def _pencil_marks(result: CandidatesResult, cell: Cell, given: int, side: int) -> Tile:
    alphabet, (r, c) = kind_of(result.source).alphabet(result.source), cell
    values = result.candidates[r - 1][c - 1]
    unsure = result.undecided[r - 1][c - 1] if result.undecided else ()
    across = isqrt(side - 1) + 1
    digits = len(symbol(side, alphabet))
    each = digits + 1 if digits > 1 or result.undecided else digits
    down, width = max(2, -(-side // across)), max(digits + 2, across * each) + 2
    if given or (len(values) == 1 and not unsure):
        text = ("[{}]" if given else "={}=").format(symbol(given or values[0], alphabet))
        lines = [(text.center(width - 2) if k == (down - 1) // 2 else "") for k in range(down)]
        return Tile(tuple(line.ljust(width) for line in lines), GIVEN if given else FORCED)
    marks = [
        (symbol(v, alphabet) if v in values or v in unsure else "·").rjust(digits)
        + ("?" if v in unsure else "")
        for v in range(1, side + 1)
    ]
    rows = (marks[k * across : (k + 1) * across] for k in range(down))
    return Tile(tuple("".join(mark.ljust(each) for mark in row).ljust(width) for row in rows))


def _settled(result: CandidatesResult, room: int | None) -> tuple[list[Line], str]:
    """The grid with what is the same in all solutions, and a key to it."""
    puzzle, left = result.source, defaultdict(list)
    unsure = {choice.slot for choice in choices_of((), result.side_undecided)}
    for slot, value in choices_of((), result.side_candidates):
        left[slot].append(value)
    for r, c in cells(puzzle.size):
        left[r, c] += result.candidates[r - 1][c - 1]
        unsure |= {(r, c)} if result.undecided and result.undecided[r - 1][c - 1] else set()
    forced = [(x, values[0]) for x, values in left.items() if len(values) == 1 and x not in unsure]
    lit = {slot: OPEN for slot, values in left.items() if values[1:]}
    if result.side_candidates:
        key = "What is drawn is in every solution, and x is in none. A blank side is either way"
        key += " or undecided." if unsure else "."
    else:
        key = "5# is always shaded, (5) never, and 5* either way."
        if puzzle.kind not in KINDS:
            key = "A cell with # is always shaded, one in brackets never, one with * either way."
        key += " A bare number is undecided." if unsure else ""
    return shown(result, room, forced, lit), key


def _pencilled(result: CandidatesResult, room: int | None) -> tuple[list[Line], str]:
    puzzle = result.source
    seen = (value for row in result.candidates for values in row for value in values)
    most = len(kind_of(puzzle).symbols) or max([*puzzle.size, *seen])
    marks: Tiles = {x: _pencil_marks(result, x, given, most) for x, given in entries(puzzle.grid)}
    grid, drawn = view_of_tiles(puzzle, room, marks)
    key = "[5] is given and =5= is forced. Each other digit occurs in some solution."
    key += " 5? is undecided." if result.undecided else ""
    return [status(result), *quoted(drawn)] if drawn else [*grid, status(result)], key


def surveyed(result: CandidatesResult, room: int | None) -> Iterator[Line]:
    if result.status == "none" and not result.up_to:
        lines, key = shown(result, room), "No value occurs in any solution; explain shows why."
    elif board_of(result.source).layers == (Layer.VALUE,):
        lines, key = _pencilled(result, room)
    else:
        lines, key = _settled(result, room)
    if result.up_to:
        key = f"This is what deductions up to {result.up_to} leave; some may be in no solution."
    yield from (*lines, note(key))


def _conflict(result: ExplainResult, room: int | None) -> Iterator[Line]:
    yield from shown(result, room, (), lighting(result.conflict, (), FAULT))
    if result.reason:
        yield note(result.reason)
    alphabet = kind_of(result.source).alphabet(result.source)
    for repair in result.repairs:
        values = [symbol(x, alphabet) if x else "0" for x in repair.values]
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


def _addition(puzzle: Puzzle, slot: Slot, value: int) -> str:
    kind = kind_of(puzzle)
    if isinstance(slot, Side):
        return f"{board_of(puzzle).name(slot)} {kind.state(slot, value)}"
    text = symbol(value, puzzle.alphabet) if puzzle.alphabet else kind.state(slot, value)
    return f"{cell_name(slot)}={text}"


def _ambiguity(result: ExplainResult, room: int | None) -> Iterator[Line]:
    puzzle = result.source
    one, other = result.answers(board := board_of(puzzle))[:2]
    lit = dict.fromkeys(one.differences(other), OPEN)
    (left, first), (right, second) = (view(puzzle, room, answer, lit) for answer in (one, other))
    if board.side_layers:
        yield from (*left, status(result), *quoted(right))
        yield note(f"These two solutions differ in: {places(puzzle, lit)}")
    else:
        yield from left if first and second else side_by_side(left, right, room)
        yield status(result)
        yield from quoted(
            side_by_side(first, second, inside_notes(room)) if first and second else []
        )
        yield note("These two solutions differ in the cells marked *.")
    if open_ := lighting(result.ambiguous, result.ambiguous_sides, OPEN):
        yield note(f"Open in all: {places(puzzle, open_)}")
    if additions := choices_of(result.additions, result.side_additions):
        added = listed(_addition(puzzle, *choice) for choice in additions)
        how = (
            "No one given is enough, but these together make"
            if result.all_additions_needed
            else "Any one of these makes"
        )
        yield note(f"{how} it unique: {added}")


def explained(result: ExplainResult, room: int | None) -> Iterator[Line]:
    if result.status == "none":
        yield from _conflict(result, room)
    elif result.status == "multiple":
        yield from _ambiguity(result, room)
    else:
        yield from shown(result, room, (), lighting(result.redundant, (), OPEN))
        if result.redundant or result.redundant_clues:
            named = things(result.redundant, result.redundant_clues)
            yield note(f"It stays unique without any one of these (but perhaps not two): {named}")
        elif not result.timed_out:
            yield note("Nothing can be dropped: the puzzle is minimal.")


def generated(result: GenerateResult, room: int | None) -> Iterator[Line]:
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

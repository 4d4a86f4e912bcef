"""Why a puzzle has no solution, why it has several, or what it could do without."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import prod
from typing import Any, Unpack

from ..engine import Job, OutOfTime, Session
from ..engine.solving.switches import Switch, Switchboard, replacements, split
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Entry, Grid, entries, filled, givens
from ..results import ExplainResult, Repair
from .candidates import Survey
from .walking.dead_end import DeadEnd, dead_end
from .walking.path import heaviest_in, path
from .walking.wording import capital, is_short

Findings = dict[str, Any]
"""Fields of the result. Each is set when it is proved, so that a time-out keeps the rest."""
_MANY = 150  # givens and clues: above it, one question for each takes too long
_MOST_CELLS = 256  # above it, the way to a contradiction is sought by named techniques alone
_LONGEST_SUM = 16  # cells: likewise
_MOST_ENTRIES, _MOST_VALUES = 20_000, 16  # and above these not at all; the second is for clues


def explain(puzzle: PuzzleLike, **options: Unpack[Options]) -> ExplainResult:
    """By status: `conflict` and `repairs`; `ambiguous` and `additions`; or `redundant`."""
    job = make_job(puzzle, options)
    job.ignore_marks()
    survey, found, finished = Survey(job), Findings(), False
    with suppress(OutOfTime):
        with job.workbench.open(job, probing=True) as live:
            survey.begin(live)
            values = live.values
            found["solutions"] = tuple(survey.solutions)
            if survey.status == "multiple":
                _ambiguity(live, survey, found)
        if survey.status == "none":
            contradiction(job, values, found)
        elif survey.status == "unique":
            redundancy(job, found["solutions"][0], found)
        finished = True
    return ExplainResult(
        job.puzzle, survey.status, **found, timed_out=not finished, warnings=job.warnings
    )


def _without(board: Switchboard, switch: Switch) -> Session:
    return board.only(x for x in board.switches if x != switch)


def _is_walkable(job: Job, values: range) -> bool:
    wide_clues = bool(job.puzzle.clues) and len(values) > _MOST_VALUES
    return prod(job.puzzle.size) * len(values) <= _MOST_ENTRIES and not wide_clues


def _plainest(board: Switchboard) -> tuple[str, list[Switch]]:
    """The smallest breach that check finds among the givens, and what it may rest on."""
    shown = givens(board.job.puzzle.grid)
    broken = board.only(board.switches).violations(shown, complete=False)
    if not (plain := min(broken, key=lambda violation: len(violation.cells), default=None)):
        return "", []
    near = [x for x in board.switches if isinstance(x, int) or x.cell in plain.cells]
    return f"{capital(plain.message)}.", near


def contradiction(job: Job, values: range, found: Findings) -> None:
    walkable, end = _is_walkable(job, values), None
    longest = max((len(clue.cells) for clue in job.puzzle.clues), default=0)
    long_sum = job.program.spares_shortcuts and longest > _LONGEST_SUM
    hurried = prod(job.puzzle.size) > _MOST_CELLS or long_sum or not walkable
    with job.workbench.switchboard(job) as board:
        whole = board.needs_switches
        found["conflict_is_minimal"] = not whole
        plain, near = _plainest(board) if job.kind.fills and not walkable else ("", [])
        conflict = board.conflict(among=near)
        found["conflict"], found["conflict_clues"] = split(job, conflict)
        # If switching off only adds solutions, a repair must touch every conflict.
        suspects = conflict if board.is_monotone else board.switches
        removable = [x for x in suspects if _without(board, x).settle(1)]
        found["repair_clues"] = split(job, removable)[1]
        shown = [x for x in removable if isinstance(x, Entry)]
        others = _other_values(board, values, shown) if shown else []
        found["repairs"] = tuple(Repair(x.cell, tuple(v)) for x, v in zip(shown, others))
    if walkable:
        with path(job) as way:
            way.by_name = hurried
            end = dead_end(way, heaviest_in("hard"))
    found["reason"] = plain or _reason(end, hurried)
    # What the reason rests on tends to be less, and to lie nearer the trouble.
    used: list[Switch] = [*end.givens, *end.clues] if end else []
    if whole:
        found["conflict_constraints"] = board.constraints(conflict)
        named = {cell for one in found["conflict_constraints"] for cell in one.cells}
        found["conflict"] = tuple(x for x in found["conflict"] if x in named) or found["conflict"]
        return
    if used and not set(conflict) <= set(used):
        with job.workbench.switchboard(job) as board:
            conflict = min(board.conflict(among=used), conflict, key=len)
        found["conflict"], found["conflict_clues"] = split(job, conflict)
    found["conflict_constraints"] = board.constraints(conflict)


def _reason(found: DeadEnd | None, hurried: bool) -> str:
    """The way to the contradiction if that is short, or else where it ends."""
    if not found and hurried:
        return "This puzzle is too large to search for a short argument here; steps looks further."
    if not found:
        return "No short argument shows it: every way of going on fails sooner or later."
    whole = " ".join(step.reason for step in found.steps) + " Now" * bool(found.steps)
    end = found.end.reason[:1].lower() + found.end.reason[1:]
    if not found.steps:
        return found.end.reason
    if (
        len(found.steps) <= 3
        and is_short(f"{whole} {end}")
        and not any(x.details for x in found.steps)
    ):
        return f"{whole} {end}"
    if hurried:  # steps may take another way
        return f"After {len(found.steps)} deductions, {end}"
    return f"After {len(found.steps)} deductions, which steps shows, {end}"


def _other_values(board: Switchboard, possible: range, shown: list[Entry]) -> list[list[int]]:
    """For each of these givens, what it could be changed to."""
    job, grid = board.job, board.job.puzzle.grid
    numbers = {value for row in grid for value in row if value}
    numbers.update(range(1, max(*job.puzzle.size, min(max(numbers), 99)) + 1))
    values = list(filter(None, possible)) if job.kind.fills else sorted(numbers)
    assumed = board.is_assumption(shown[0])
    if job.program.is_monotone and not assumed:
        return replacements(job, shown, values)

    def works(old: Entry, new: Entry) -> bool:
        if assumed:
            return bool(_without(board, old).settle(1, [new]))
        with job.workbench.open(job.on(filled(grid, [new])), probing=True) as live:
            return bool(live.settle(1))

    return [[v for v in values if v != x.value and works(x, Entry(x.cell, v))] for x in shown]


def _ambiguity(live: Session, survey: Survey, found: Findings) -> None:
    survey.finish(live)
    choices = Counter(entry.cell for entry in survey.seen)
    found["ambiguous"] = tuple(sorted(cell for cell, count in choices.items() if count > 1))
    singles, assuming, grid = [], _adding_is_assuming(live.job), live.job.puzzle.grid
    for entry in sorted(survey.seen) if assuming else survey.entries:
        # An entry of two known solutions cannot single one out, unless the rules read the givens.
        if survey.seen[entry] == 1 if assuming else not grid[entry.cell[0] - 1][entry.cell[1] - 1]:
            solutions = _with(live, survey, [entry])
            survey.note(solutions if assuming else [])
            if len(solutions) == 1:
                singles.append(entry)
    if singles:
        found["additions"] = tuple(singles)
    else:
        found["additions"] = tuple(few_additions(live, survey))
        found["all_additions_needed"] = True


def _adding_is_assuming(job: Job) -> bool:
    """A shading's additions are cells shown shaded or unshaded, which no rule can read."""
    return not job.kind.fills or job.workbench.assumes_givens(job)


def _with(live: Session, survey: Survey, added: list[Entry]) -> list[Grid]:
    """Up to two solutions of the puzzle with these added."""
    if _adding_is_assuming(live.job):
        known = (s for s in survey.solutions if all(s[r - 1][c - 1] == v for (r, c), v in added))
        found = list(islice(known, 2))
        return found if found[1:] or survey.exhausted else live.settle(2, added)
    with live.job.workbench.open(live.job.on(filled(live.job.puzzle.grid, added))) as changed:
        return changed.settle(2)


def few_additions(live: Session, survey: Survey) -> list[Entry]:
    """Extra givens that make the puzzle unique, none of them spare. Empty if we find none."""
    added: list[Entry] = []
    solutions, job = list(survey.solutions)[:2], live.job
    taken = {entry.cell for entry in givens(job.puzzle.grid) if job.kind.fills}
    while len(solutions) > 1:
        # The entry that fewest known solutions share is likely to leave fewest standing.
        differing = [a for a, b in zip(*map(entries, solutions)) if a != b and a.cell not in taken]
        for entry in sorted(differing, key=lambda e: survey.seen[e]):
            if following := _with(live, survey, [*added, entry]):
                break
        else:
            return []
        added.append(entry)
        taken.add(entry.cell)
        survey.note(solutions := following)
    for entry in added[:-1]:
        if len(_with(live, survey, rest := [x for x in added if x != entry])) == 1:
            added = rest
    return sorted(added)


def redundancy(job: Job, solution: Grid, found: Findings) -> None:
    spare: list[Switch] = []
    try:
        spare.extend(_spare(job, solution))
    finally:
        spare.sort(key=lambda x: (isinstance(x, int), x))
        found["redundant"], found["redundant_clues"] = split(job, spare)


def _spare(job: Job, solution: Grid) -> Iterator[Switch]:
    monotone, clues = job.program.is_monotone, job.puzzle.clues
    many = len(givens(job.puzzle.grid)) + len(clues) * monotone > _MANY
    if grouped := many and (monotone or job.workbench.assumes_givens(job)):
        from ..engine.solving.sparing import Rivals

        yield from Rivals(job, solution, of_clues=monotone).spare()
        if monotone or not clues:
            return
    with job.workbench.switchboard(job) as board:
        for switch in range(len(clues)) if grouped else board.switches:
            rest = _without(board, switch)
            if isinstance(switch, Entry) and board.is_assumption(switch):
                if rest.refute(denying=[switch]):  # any new solution must differ in this cell
                    yield switch
            elif rest.settle(2) == [solution]:
                yield switch

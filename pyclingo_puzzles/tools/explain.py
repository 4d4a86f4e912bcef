"""Why a puzzle has no solution, why it has several, or what it could do without."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import prod
from typing import Any, Unpack

from ..board import Answer, Choice, Slot, cell_entries, choices_of, only_cells, side_entries
from ..engine import Job, OutOfTime, Session, are_assumptions
from ..engine.solving.switches import Switch, Switchboard, cell_switches, replacements, split
from ..options import Options, PuzzleLike, make_job
from ..puzzle import Entry, filled, numbers, with_numbers
from ..results import ExplainResult, Repair, solution_fields
from .candidates import Survey
from .walking.dead_end import DeadEnd, dead_end
from .walking.path import heaviest_in, path
from .walking.wording import capital, is_short

Domains = Mapping[Slot, Sequence[int]]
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
            domains = live.domains
            found |= solution_fields(list(survey.solutions))
            if survey.status == "multiple":
                _ambiguity(live, survey, found)
        if survey.status == "none":
            contradiction(job, domains, found)
        elif survey.status == "unique":
            redundancy(job, next(iter(survey.solutions)), found)
        finished = True
    return ExplainResult(
        job.puzzle, survey.status, **found, timed_out=not finished, warnings=job.warnings
    )


def _without(board: Switchboard, switch: Switch) -> Session:
    return board.only(x for x in board.switches if x != switch)


def _is_walkable(job: Job, domains: Domains) -> bool:
    sizes = list(map(len, domains.values()))
    wide_clues = bool(job.puzzle.clues) and max(sizes, default=0) > _MOST_VALUES
    return sum(sizes) <= _MOST_ENTRIES and not wide_clues


def _plainest(board: Switchboard) -> tuple[str, list[Switch]]:
    """The smallest breach that check finds among the givens, and what it may rest on."""
    shown = choices_of(board.job.kind.givens(board.job.puzzle), ())
    broken = board.only(board.switches).violations(shown, complete=False) if shown else ()
    if not (plain := min(broken, key=lambda violation: len(violation.cells), default=None)):
        return "", []
    near = [x for x in board.switches if isinstance(x, int) or x.cell in plain.cells]
    return f"{capital(plain.message)}.", near


def contradiction(job: Job, domains: Domains, found: Findings) -> None:
    walkable, end = _is_walkable(job, domains), None
    longest = max((len(clue.cells) for clue in job.puzzle.clues), default=0)
    long_sum = job.kind.has_givens and longest > _LONGEST_SUM
    hurried = prod(job.puzzle.size) > _MOST_CELLS or long_sum or not walkable
    with job.workbench.switchboard(job) as board:
        whole = board.needs_switches
        found["conflict_is_minimal"] = not whole
        plain, near = ("", []) if walkable else _plainest(board)
        conflict = board.conflict(among=near)
        found["conflict"], found["conflict_clues"] = split(job, conflict)
        # If switching off only adds solutions, a repair must touch every conflict.
        suspects = conflict if board.is_monotone else board.switches
        removable = [x for x in suspects if _without(board, x).settle(1)]
        found["repair_clues"] = split(job, removable)[1]
        shown = [x for x in removable if isinstance(x, Entry)]
        others = dict(zip(dict(shown), _other_values(board, domains, shown))) if shown else {}
        cells = split(job, removable)[0]
        found["repairs"] = tuple(Repair(cell, tuple(others.get(cell, ()))) for cell in cells)
    if walkable:
        with path(job) as way:
            if hurried:
                way.keep_to_techniques()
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
    whole = " ".join([*(step.reason for step in found.steps), "Now"])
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


def _other_values(board: Switchboard, domains: Domains, shown: list[Entry]) -> list[list[int]]:
    """For each of these numbers, what it could be changed to."""
    job, typed = board.job, numbers(board.job.puzzle)
    if job.kind.has_givens:
        values = sorted({value for x in only_cells(domains) for value in domains[x]})
    else:
        largest = max(*job.puzzle.size, min(max(value for _, value in typed), 99))
        usual = range(0 if job.kind.has_zeros else 1, largest + 1)
        values = sorted({*usual, *(value for _, value in typed)})
    assumed = board.is_assumption(shown[0])
    if job.program.is_monotone and not assumed:
        return replacements(job, shown, values)

    def works(old: Entry, new: Entry) -> bool:
        if assumed:
            return bool(_without(board, old).settle(1, [new]))
        changed = job.on(with_numbers(job.puzzle, [*typed, new]))
        with job.workbench.open(changed, probing=True) as live:
            return bool(live.settle(1))

    return [[v for v in values if v != x.value and works(x, Entry(x.cell, v))] for x in shown]


def _ambiguity(live: Session, survey: Survey, found: Findings) -> None:
    survey.finish(live)
    counts = Counter(choice.slot for choice in survey.seen)
    open_ = sorted(choice for choice in survey.seen if counts[choice.slot] > 1)
    found["ambiguous"] = only_cells(dict(open_))
    found["ambiguous_sides"] = side_entries(open_)
    assuming, taken = _adding_is_assuming(live.job), dict(live.job.kind.givens(live.job.puzzle))
    additions = []
    for choice in open_ if assuming else survey.choices:
        # A choice of two known solutions cannot single one out, unless the rules read the givens.
        if survey.seen[choice] == 1 if assuming else choice.slot not in taken:
            solutions = _with(live, survey, [choice])
            survey.note(solutions if assuming else [])
            if len(solutions) == 1:
                additions.append(choice)
    if not additions:
        additions = few_additions(live, survey)
        found["all_additions_needed"] = True
    found["additions"], found["side_additions"] = cell_entries(additions), side_entries(additions)


def _adding_is_assuming(job: Job) -> bool:
    """No rule can read a shading or a side that is shown to the player, but one may read givens."""
    return not job.kind.has_givens or are_assumptions(job)


def _with(live: Session, survey: Survey, added: list[Choice]) -> list[Answer]:
    """Up to two solutions of the puzzle with these added."""
    job = live.job
    if _adding_is_assuming(job):
        known = (s for s in survey.solutions if all(s[slot] == value for slot, value in added))
        found = list(islice(known, 2))
        return found if found[1:] or survey.exhausted else live.settle(2, added)
    with job.workbench.open(job.on_grid(filled(job.puzzle.grid, cell_entries(added)))) as changed:
        return changed.settle(2, choices_of((), side_entries(added)))


def few_additions(live: Session, survey: Survey) -> list[Choice]:
    """Extra givens that make the puzzle unique, none of them spare. Empty if we find none."""
    added: list[Choice] = []
    solutions, job = list(survey.solutions)[:2], live.job
    taken: set[Slot] = {entry.cell for entry in job.kind.givens(job.puzzle)}
    while len(solutions) > 1:
        one, other = solutions
        differing = [Choice(x, one[x]) for x in one.differences(other) if x not in taken]
        # The choice that fewest known solutions share is likely to leave fewest standing.
        for choice in sorted(differing, key=lambda x: survey.seen[x]):
            if following := _with(live, survey, [*added, choice]):
                break
        else:
            return []
        added.append(choice)
        taken.add(choice.slot)
        survey.note(solutions := following)
    for choice in added[:-1]:
        if len(_with(live, survey, rest := [x for x in added if x != choice])) == 1:
            added = rest
    return sorted(added)


def redundancy(job: Job, solution: Answer, found: Findings) -> None:
    spare: list[Switch] = []
    try:
        spare.extend(_spare(job, solution))
    finally:
        spare.sort(key=lambda x: (x,) if isinstance(x, int) else x.cell)
        found["redundant"], found["redundant_clues"] = split(job, spare)


def _spare(job: Job, solution: Answer) -> Iterator[Switch]:
    monotone, clues = job.program.is_monotone, job.puzzle.clues
    many = len(cell_switches(job)) + (len(clues) if monotone else 0) > _MANY
    if grouped := many and (monotone or are_assumptions(job)):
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

"""The grids and the constants on which two sides are compared."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from ...engine import Job
from ...engine.comparing.spaces import is_malformed
from ...kinds import Kind
from ...puzzle import Clue, Puzzle, PuzzleError, blank, cells
from ...rulebook.clue_forms import USUAL_LENGTHS, ClueForm
from ...rulebook.program import Program
from ...rulebook.vocabulary import SIGN

_REGION, _BOX = ("region", 2), ("box", 2)
_OBLONG = (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4), (2, 5), (5, 2)
_LARGEST_SIDE, _LARGEST_JIGSAW, _LARGEST_UNASKED = 16, 4, 9


class Shape(NamedTuple):
    name: str
    puzzle: Puzzle
    regions: int = 0
    region_size: int = 0


def _is_boxed(kind: Kind) -> bool:
    return kind.regions(Puzzle(kind.name, blank((4, 4)))) is not None


def shapes(jobs: Sequence[Job], size: tuple[int, int]) -> Iterator[Shape]:
    kind, (rows, columns) = jobs[0].kind, size
    puzzle, name = replace(jobs[0].puzzle, grid=blank(size)), f"{rows}x{columns}"
    kind.check_size(rows, columns)
    if max(size) > _LARGEST_SIDE:
        raise PuzzleError(f"{name} is too large: compare takes a side of at most {_LARGEST_SIDE}")
    reading = [job for job in jobs if _REGION in job.program.reads]
    # To rules that read boxes, regions are an extra that the other side need not offer.
    extra = all(_BOX in job.program.reads for job in reading)
    if _is_boxed(kind):
        heights = [h for h in range(2, rows) if not rows % h] or [1]
        for height in sorted(heights, key=lambda h: abs(h - rows // h)):
            box = height, rows // height
            yield Shape("{} in {}x{} boxes".format(name, *box), replace(puzzle, box=box))
        if len(reading) == len(jobs) and 1 < rows <= _LARGEST_JIGSAW:
            jigsaw = replace(puzzle, regions=blank(size))  # which has no box/2
            yield Shape(f"{name} in connected regions", jigsaw, rows, rows)
        return
    with suppress(PuzzleError):
        kind.check_layout(replace(puzzle, regions=blank(size)))
        if not extra:
            yield Shape(f"{name} in up to {max(size)} connected regions", puzzle, max(size))
            return
    yield Shape(name, puzzle)


def left_out(jobs: Sequence[Job]) -> str:
    reading = [job.program for job in jobs if _REGION in job.program.reads]
    if len(reading) != 1 or not _is_boxed(jobs[0].kind):
        return ""
    return f"Irregular regions are left out, as only {reading[0].sources[0].path} reads region/2."


def clue_forms(jobs: Sequence[Job]) -> dict[str, ClueForm]:
    """Of each clue that either side reads, by the first tags that speak of it."""
    forms = {name: form for job in jobs[::-1] for name, form in job.program.clue_forms.items()}
    names = sorted({name for job in jobs for name in job.program.clue_names})
    found = (forms.get(name, ClueForm(name, required=True)) for name in names)
    in_all = set(names).intersection(*(job.program.clue_names for job in jobs))
    return {form.name: form for form in found if form.name in in_all or not form.is_rare}


def signs(jobs: Sequence[Job]) -> list[str]:
    """An encoding that reads no sign is not held to a `?`, which few puzzles have."""
    are_read = all(SIGN in job.program.reads for job in jobs)
    return sorted({name for typed, name in jobs[0].kind.signs if are_read or typed != "?"})


def _room_for(form: ClueForm, job: Job) -> list[tuple[int, int]]:
    """Grids that hold the longest such clue."""
    if form.shape not in ("runs", "line", "view") or job.kind.is_square:
        side = ceil(sqrt(form.longest))
        return [(side, side)]

    def is_refused(length: int) -> bool:
        clue = Clue(form.name, tuple(cells((1, length))))
        strip = replace(job.puzzle, grid=blank((1, length)), clues=(clue,))
        return is_malformed(replace(job, puzzle=strip))

    longest = form.longest or USUAL_LENGTHS["runs"][-1]
    if is_refused(_LARGEST_SIDE):  # the rules have a limit of their own
        longest = next((k for k in range(_LARGEST_SIDE, 0, -1) if not is_refused(k)), 1)
    return [(1, longest), (longest, 1)]


def sizes(jobs: Sequence[Job]) -> list[tuple[int, int]]:
    """Those to try if none is asked for."""
    kind = jobs[0].kind
    if kind.is_square:
        found = [(n, n) for n in ((4, 6) if _is_boxed(kind) else (2, 3, 4))]
        if _is_boxed(kind) and clue_forms(jobs):  # an odd side shows a slip in rounding
            found.insert(1, (3, 3))
    else:
        found = list(_OBLONG[:4] if kind.has_givens else _OBLONG)
    for form in clue_forms(jobs).values():
        for rows, columns in _room_for(form, jobs[0]):
            if not any(rows <= r and columns <= c for r, c in found):
                found.append((rows, columns))
    return found


def larger_sizes(jobs: Sequence[Job]) -> list[tuple[int, int]]:
    """For a constant under which none of the usual sizes has a solution."""
    tried = max(min(size) for size in sizes(jobs))
    return [(side, side) for side in range(tried + 1, _LARGEST_UNASKED + 1)]


def other_constants(jobs: Sequence[Job], fixed: Collection[str]) -> list[tuple[str, str]]:
    """Each constant with each value to try beside its default, but for those that are `fixed`.

    One whose default differs between the sides is itself what is being compared.
    """
    programs, found = [job.program for job in jobs], list[tuple[str, str]]()
    files = jobs[0].library
    # Plain rules say nothing under a value that is left to a shortcut.
    tags = (files.file("shortcuts", name).tags for name in files.names("shortcuts"))
    by_shortcut = {"".join(x.get("only when", "").split()) for x in tags}
    for name in sorted({name for program in programs for name in program.values} - {*fixed}):
        owners = [program for program in programs if name in program.values]
        is_meant = len(owners) > 1 or name in owners[0].stated
        if is_meant and len({program.values[name] for program in owners}) == 1:
            values = _beyond_default(name, owners)
            found += ((name, value) for value in values if f"{name}={value}" not in by_shortcut)
    return found


def _beyond_default(name: str, owners: Sequence[Program]) -> list[str]:
    default = owners[0].values[name]
    if choices := [listed for x in owners if (listed := x.parsed.choices(name))]:
        return [x for x in choices[0] if x != default and all(x in own for own in choices)]
    if not re.fullmatch(r"-?[0-9]+", default):
        return []
    # A number that the rules' words state is a count, and a count of none is no puzzle.
    is_count = any(f"{{{name}}}" in source.summary for source in owners[0].sources)
    below = [] if int(default) == (1 if is_count else 0) else [int(default) - 1]
    return [str(value) for value in (int(default) + 1, *below)]

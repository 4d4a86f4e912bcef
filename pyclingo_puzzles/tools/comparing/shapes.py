"""The puzzles on which two sides are compared, and the words for just those."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ...engine import Job
from ...engine.spaces import Space, offered
from ...kinds import Kind
from ...puzzle import Cell, Clue, Entry, Puzzle, PuzzleError, blank, cells, joined

_REGION, _BOX = ("region", 2), ("box", 2)
_OBLONG = (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4)
_LARGEST_SIDE, _LARGEST_JIGSAW, _NUMBERS = 16, 4, 16


class Shape(NamedTuple):
    name: str
    puzzle: Puzzle
    regions: int = 0
    region_size: int = 0


def _is_boxed(kind: Kind) -> bool:
    return kind.regions(Puzzle(kind.name, blank((4, 4)))) is not None


def sizes(kind: Kind) -> Sequence[tuple[int, int]]:
    if kind.is_square:
        return [(n, n) for n in ((4, 6) if _is_boxed(kind) else (2, 3, 4))]
    return _OBLONG[:4] if kind.fills else _OBLONG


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


def placements(size: tuple[int, int]) -> list[tuple[Cell, ...]]:
    """Short ones first. They run every way, and touch edges, corners and the middle."""
    rows, columns = size
    found = [
        [(1, 1)],
        [(2, 2)],
        [(1, 1), (1, 2)],
        [(3, 2), (2, 2)],
        [(2, 2), (3, 3)],
        [(1, 2), (2, 2), (2, 3)],
        [(2, 3), (2, 2), (2, 1)],
        [(2, 2), (2, 3), (3, 2), (3, 3)],
        [(1, c) for c in range(1, columns + 1)],
        [(r, columns) for r in range(rows, 0, -1)],
        [(r, 1) for r in range(1, rows + 1)],
    ]
    inside = set(cells(size))
    return sorted(dict.fromkeys(tuple(x) for x in found if inside.issuperset(x)), key=len)


def layouts(size: tuple[int, int], names: Sequence[str]) -> Iterator[tuple[Clue, ...]]:
    yield ()
    yield from ((Clue(name, where),) for where in placements(size) for name in names)
    rows, columns = size
    across, down = [(1, c) for c in range(1, columns + 1)], [(r, 1) for r in range(1, rows + 1)]
    pairs = [(across[:1], cells(size)[-1:]), (across[:2], down[:2]), (across, down)]
    for one, other in dict.fromkeys((tuple(a), tuple(b)) for a, b in pairs):
        for first, second in [*zip(names, names), *combinations(names, 2)]:
            yield Clue(first, one), Clue(second, other)


def spaces(jobs: Sequence[Job], shape: Shape, full: bool) -> Iterator[Space]:
    kind, size = jobs[0].kind, shape.puzzle.size
    names = sorted({name for job in jobs for name in job.program.clue_names})
    reads_givens = any(job.program.given in job.program.reads for job in jobs)
    few = [(), *((Clue(name, tuple(cells(size)[: size[1]])),) for name in names)]
    for clues in few if shape.region_size else layouts(size, names):  # the rest have had boxes
        puzzle = replace(shape.puzzle, clues=clues)
        numbers = kind.values(size) if kind.fills else None
        most = max(*size, min(size[0] * size[1], _NUMBERS), 9 * kind.fills)
        givens = [Entry(x, v) for x in cells(size) for v in numbers or range(1, most + 1)]
        if kind.fills and not numbers:
            here = [replace(job, puzzle=puzzle) for job in jobs]
            if any(job.workbench.assumes_givens(job) for job in here):  # only these can be kept
                givens = sorted({entry for job in here for entry in offered(job)})
        largest = max((value for _, value in givens), default=1)
        values = range((max(size) * largest if kind.fills else largest) + 2)
        regions = shape.regions, shape.region_size
        yield Space(puzzle, givens * reads_givens, values if clues else (), *regions, full)


def covered(kind: Kind, tried: Sequence[Space], solvable: bool) -> str:
    parts = []
    if largest := max((value for space in tried for _, value in space.givens), default=0):
        everywhere = ", one in every cell" * tried[0].full
        parts.append(f"any {'givens' if kind.fills else 'numbers'} up to {largest}{everywhere}")
    if clued := [space for space in tried if space.puzzle.clues]:
        names = joined(sorted({clue.rule for space in clued for clue in space.puzzle.clues}))
        most = max(space.values[-1] for space in clued)
        count = f"{len(clued)} layout{'s' * (len(clued) > 1)}"
        parts.append(f"{count} of {names} clues, with any values up to {most}")
    parts = parts or ["no rule reads numbers or clues"]
    return "; ".join(parts + ["none has a solution"] * (not solvable))

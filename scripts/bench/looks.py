"""What our puzzles look like, beside published ones."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, quantiles

from peers.records import Board, Cell, Record, stated

import pyclingo_puzzles as pz

from . import published
from .generating import LIMIT, failure
from .settings import Settings
from .tables import number, table
from .timing import solved_record
from .worker import Worker

_SYMMETRIC = "share of puzzles with half-turn symmetry"
_SHADED = "kuromasu", "nurikabe", "heyawake", "yajilin", "nonogram", "akari", "tents", "lits"


def _pieces(board: Board) -> tuple[str, list[int]]:
    """What the kind's pieces are called, and their sizes."""
    lengths = [len(cells) for _, cells, _ in board.clues]
    numbers, regions = list(board.numbers.values()), list(map(len, board.regions()))
    return {
        "kakuro": ("run", lengths),
        "nurikabe": ("island", numbers),
        "shikaku": ("rectangle", numbers),
        "calcudoku": ("cage", lengths + [1] * len(numbers)),  # a given is a cage of one cell
        "heyawake": ("room", regions),
        "star-battle": ("region", regions),
        "lits": ("region", regions),
        "suguru": ("region", regions),
        "hashi": ("number", numbers),
    }.get(board.kind, ("", []))


def _is_symmetric(board: Board) -> bool:
    """Whether a half turn maps the places of the clues onto themselves."""
    places: list[Sequence[Cell]] = [[x] for x in (*board.numbers, *board.signs)]
    clued, frame = [cells for _, cells, _ in board.clues], board.cells
    if board.kind == "heyawake":  # a number belongs to its whole room
        places += [room for room in board.regions() if any(x in room for x, *_ in clued)]
    elif board.kind == "skyscrapers":  # the first two cells tell where the clue stands
        places += [cells[:2] for cells in clued]
    elif board.kind != "tents":
        places += clued + board.regions()
    if board.kind == "kakuro":  # the row and column that only hold sums do not count
        frame = [x for cells in clued for x in cells]
    down, across = (min(axis) + max(axis) for axis in zip(*frame))
    turned = [[(down - r, across - c) for r, c in place] for place in places]
    return set(map(frozenset, places)) == set(map(frozenset, turned))


def measures(record: Record) -> dict[str, float]:
    """Those that apply to the kind of this record, which states its answer."""
    board, (answer, *_) = Board(record), stated(record)
    kind, area = board.kind, len(board.cells)
    values = [value for row in answer.grid for value in row if value]
    found: dict[str, float] = {}
    if kind not in ("kakuro", "star-battle", "nonogram", "lits"):
        shown = len({*board.numbers, *board.signs}) + (
            len(board.clues) if kind in ("heyawake", "galaxies") else 0
        )
        found["share of cells with a number, sign or given"] = shown / area
    piece, sizes = _pieces(board)
    if sizes:
        found |= {f"mean {piece}": fmean(sizes), f"largest {piece}": max(sizes)}
    if kind == "calcudoku":
        found["share of one-cell cages"] = fmean(size == 1 for size in sizes)
    if kind == "kakuro" and values:
        found["share of digits from 7 to 9"] = fmean(value >= 7 for value in values)
    if kind in _SHADED and answer.grid:
        found["share of cells shaded"] = len(values) / area
    # A loop has as many points as links.
    if kind == "slitherlink" and answer.borders:
        points = (board.height + 1) * (board.width + 1)
        found["share of points on the loop"] = len(answer.borders) / points
    if answer.lines and kind != "hashi":
        found["share of cells on the loop"] = len(answer.lines) / area
    if kind != "nonogram":
        found[_SYMMETRIC] = _is_symmetric(board)
    return found


def _summaries(records: Iterable[Record]) -> dict[str, str]:
    columns: dict[str, list[float]] = {}
    for record in records:
        for name, value in measures(record).items():
            columns.setdefault(name, []).append(value)
    summaries = {}
    for name, values in columns.items():
        if name == _SYMMETRIC or len(values) == 1:
            summaries[name] = number(fmean(values))
        else:
            deciles = quantiles(values, n=10, method="inclusive")
            summaries[name] = " / ".join(map(number, deciles[::4]))
    return summaries


def _make(kind: str, seed: int) -> Record:
    return solved_record(pz.generate(kind, seed=seed))


def _ours(kind: str, count: int) -> tuple[list[Record], str]:
    """Made afresh, as a cache would hide a change to the generator. Also why they are too few."""
    made: list[Record] = []
    with Worker() as worker:
        for seed in range(count):
            try:
                made.append(worker.call(_make, kind, seed, limit=LIMIT))
            except (pz.PuzzleError, TimeoutError) as error:
                return made, f", then {failure(error)}"
    return made, ""


def looks(settings: Settings) -> Iterator[str]:
    """The looks of our puzzles beside published ones"""
    if not (sets := published.by_kind(settings)):
        yield published.ABSENT
        return
    rows: list[list[object]] = []
    for kind, puzzles in sets.items():
        made, ended = _ours(kind, settings.scaled(20, 1))
        theirs, ours = _summaries(x.record for x in puzzles), _summaries(made)
        rows.append([kind, "puzzles", len(puzzles), f"{len(made)}{ended}"])
        rows += [[kind, name, theirs.get(name), ours.get(name)] for name in theirs | ours]
    yield (
        "The 10th percentile, median and 90th percentile over puzzles. "
        "Ours are ungraded and of the usual size; the published ones are of all sizes."
    )
    yield table(("Kind", "Measure", "Published", "Ours"), rows)

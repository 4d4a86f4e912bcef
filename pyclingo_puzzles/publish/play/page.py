"""Put the page together: the book's drawing, the rules, the hidden solution and the script."""

import json
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import chain
from string import Template
from typing import Any

from ...board import Answer
from ...engine import Job, OutOfTime
from ...kinds import kind_of
from ...options import Options, make_job
from ...puzzle import Grid, Puzzle, PuzzleError, entries, joined, symbol
from ...render.doubts import CELL_NAMES, require_faithful
from ...render.printing import svg
from ...render.printing.figure import Figure, sample
from ...render.printing.fonts import clean
from ...render.printing.pen import Pen
from ...render.scene import Passage
from ...tools.solve import solve
from ..rules_text import for_this_drawing, heading

_CELL, _MARGIN = 40, 3
_SHADED, _UNSHADED = 1, 2  # in the script, where 0 is undecided


def _only_solution(puzzle: Puzzle, options: Options) -> Answer:
    """The page calls any other answer wrong, so there must be no other."""
    result = solve(puzzle, **options)
    if result.status == "unique":
        return result.answers(kind_of(puzzle).board(puzzle.size))[0]
    if result.timed_out:
        raise OutOfTime
    faults = {"multiple": "has several solutions", "none": "has no solution"}
    raise PuzzleError(
        f"it {faults.get(result.status, 'is not proved unique')}, and a page to play on checks "
        "against the only one; 'explain' says more"
    )


def _drawing(figure: Figure, title: str) -> str:
    pen = Pen()
    figure.draw(pen, (_MARGIN, _MARGIN), _CELL)
    height, width = (cells * _CELL + 2 * _MARGIN for cells in figure.size)
    return svg.document(pen, height, width, title)


def _passage(passage: Passage) -> str:
    legend = sample(passage.style) if passage.style else None
    picture = _drawing(legend, clean(passage.name)) if legend else ""
    name = f"<b>{_text(passage.name)}</b>" if passage.name else ""
    return f'<li><p dir="auto">{name}{_text(passage.words)}</p>{picture}</li>'


def _text(words: str) -> str:
    return escape(clean(words))


def _veiled(values: list[int], seed: int) -> str:
    """No secret from a programmer, but nothing that a glance at the source gives away."""
    data = bytearray()
    for value in values:
        seed = (seed * 1664525 + 1013904223) % 2**32
        data += (value ^ seed >> 16).to_bytes(2)
    return b64encode(data).decode()


def _keys(job: Job, figure: Figure) -> dict[str, Any]:
    """What a solver can put in a cell."""
    if job.kind.has_givens:
        with job.workbench.open(job) as live:
            symbols = [symbol(value, job.kind.alphabet(job.puzzle)) for value in live.values()]
        return {"pen": "digits", "symbols": symbols}
    names = [re.sub(r"^an? ", "", state).capitalize() for state in reversed(job.kind.states)]
    return {"pen": "stars" if "stars" in figure.styles else "shading", "symbols": names}


def _game(job: Job, figure: Figure, solution: Grid, shown: str) -> dict[str, Any]:
    """The script's `Game`. Cells are counted from 0, row by row."""
    puzzle, fills, (top, left) = job.puzzle, job.kind.has_givens, figure.bounds[0]
    marked = dict(puzzle.marks)
    fixed, marks = [], []
    for index, ((cell, given), (_, value)) in enumerate(
        zip(entries(puzzle.grid), entries(solution))
    ):
        if fills and (given or not value):
            fixed.append(index)
        elif cell in marked:
            marks.append((index, marked[cell] or _UNSHADED))
    answer = [x if fills else _SHADED if x else _UNSHADED for x in chain(*solution)]
    # Progress is kept under this, so it changes with anything that a solver would notice.
    identity = sha256(json.dumps([shown, answer, marks]).encode()).hexdigest()[:32]
    return {
        "id": identity,
        "rows": puzzle.size[0],
        "columns": puzzle.size[1],
        "x": _MARGIN + (1 - left) * _CELL,
        "y": _MARGIN + (1 - top) * _CELL,
        "side": _CELL,
        "tight": figure.is_apart,
        "lower": figure.lettering[1],
        "walled": bool(figure.regions),
        **_keys(job, figure),
        "shown": ["".join(x.text for x in glyphs) for glyphs in figure.shown().values()],
        "fixed": fixed,
        "marks": marks,
        "veiled": _veiled(answer, int(identity[:8], 16)),
    }


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def page(puzzle: Puzzle, options: Options) -> str:
    job = make_job(puzzle, options)
    if job.kind.has_sides:
        raise PuzzleError(f"a {job.kind.title} has no page to play on yet, as that draws no lines")
    puzzle, rules = job.puzzle, heading(job)
    figure = Figure.of(replace(puzzle, marks=()), job.program)
    require_faithful(figure)
    told = list(for_this_drawing(job, figure))
    if puzzle.alphabet and job.kind.has_givens:
        pairs = (
            f"{symbol(x, puzzle.alphabet)} is {x}" for x in dict.fromkeys((1, 2, puzzle.size[0]))
        )
        told.append(Passage("", f"The symbols count in order: {joined(pairs)}."))
    if any(re.search(r"\br\d+c\d+\b", passage.words) for passage in told):
        told.append(Passage("", CELL_NAMES))
    solution = _only_solution(puzzle, options)
    figure = figure.knowing(solution)
    drawing = _drawing(figure, "The grid")
    title, author = clean(puzzle.title), clean(puzzle.author)
    about = [rules.title if title else "", "{}×{}".format(*puzzle.size), author and f"by {author}"]
    parts = {
        "title": _text(title or rules.title),
        "about": _text(" · ".join(filter(None, about))),
        "drawing": drawing,
        "rules": "\n".join(map(_passage, told)),
    }
    game = _game(job, figure, solution.grid, json.dumps(parts))
    script = _asset("page.js")
    text = Template(_asset("page.html")).substitute(
        parts,
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
        style=_asset("page.css"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    # ASCII, so that no console's encoding can spoil it on the way to a file.
    return text.encode("ascii", "xmlcharrefreplace").decode()

"""Put the page together: the book's drawing, the rules, the hidden solution and the script."""

import json
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from .. import browser
from ..board import Answer, Layer, Side, Slot, marks_of
from ..browser.board_data import Json, key, keyed, layout, part_of, told
from ..engine import Job, OutOfTime, Session
from ..glyphs import in_cells
from ..kinds import kind_of
from ..options import Options, make_job
from ..puzzle import Puzzle, PuzzleError, joined, symbol
from ..render.doubts import CELL_NAMES, require_faithful
from ..render.printing.figure import Figure, sample
from ..render.printing.fonts import clean
from ..render.printing.geometry import moved
from ..render.printing.pen import Point
from ..render.scene import Passage
from ..tools.solve import solve
from ..tools.steps import walk
from ..tools.walking.course import Course
from .rules_text import for_this_drawing, heading

_MARGIN = 0.2  # cells; a finger must reach the rim
_SCRIPTS = "dom.js", "geometry.js", "board.js", "hints.js", "play.js"
_FOR_HINTS = 20  # seconds; past the steps found by then, a hint gives no reason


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


def _corner(figure: Figure) -> Point:
    return moved(figure.bounds[0], (-_MARGIN, -_MARGIN))


def _drawing(figure: Figure, title: str) -> str:
    return part_of(figure, _corner(figure), moved(figure.size, (_MARGIN, _MARGIN), 2), title)


def _passage(passage: Passage) -> str:
    legend = sample(passage.style) if passage.style else None
    picture = _drawing(legend, clean(passage.name)) if legend else ""
    name = f"<b>{_text(passage.name)}</b>" if passage.name else ""
    return f'<li><p dir="auto">{name}{_text(passage.words)}</p>{picture}</li>'


def _text(words: str) -> str:
    return escape(clean(words))


def _veiled(secrets: Json, seed: int) -> str:
    """No secret from a programmer, but nothing that a glance at the source gives away."""
    data = bytearray()
    for byte in json.dumps(secrets, separators=(",", ":")).encode():
        seed = (seed * 1664525 + 1013904223) % 2**32
        data.append(byte ^ seed >> 24)
    return b64encode(data).decode()


def _lessons(job: Job) -> list[Json]:
    unmarked = replace(job.puzzle, marks=(), side_marks=())
    own = make_job(unmarked, {"encodings": job.library, "timeout": _FOR_HINTS})
    steps = walk(own, course=(course := Course())).steps
    return [told(step) | {"needs": needs} for step, needs in zip(steps, course.needs)]


def _open(job: Job, live: Session, figure: Figure, solution: Answer) -> list[Slot]:
    """The slots that a player marks. A clue's cell is none, unless some such cell is shaded."""
    shown = {cell for cell, glyphs in in_cells(figure.shown()) if glyphs}
    slots = [slot for slot, values in live.domains.items() if any(values)]
    if job.kind.has_givens:
        given = dict(job.kind.givens(job.puzzle))
        return [x for x in slots if x not in given and (isinstance(x, Side) or solution[x])]
    are_marked = any(solution[slot] for slot in slots if slot in shown)
    return [slot for slot in slots if are_marked or slot not in shown]


def _game(job: Job, figure: Figure, solution: Answer, shown: str) -> Json:
    """The script's `Game`."""
    with job.workbench.open(job) as live:
        slots = _open(job, live, figure, solution)
        values = live.values() if job.kind.has_givens else ()
        strands = len(live.values(Layer.STRANDS)) if Layer.STRANDS in job.kind.layers else 1
    marks, answer = keyed(marks_of(job.puzzle)), dict(keyed(solution.drawn()))
    # Progress is kept under this, so it changes with anything that a solver would notice.
    identity = sha256(json.dumps([shown, answer, marks]).encode()).hexdigest()[:32]
    return {
        "id": identity,
        "layout": layout(figure, values, strands),
        "corner": _corner(figure),
        "walled": bool(figure.regions or job.puzzle.signs),
        "open": list(map(key, sorted(slots))),
        "marks": marks,
        "veiled": _veiled({"solution": answer, "lessons": _lessons(job)}, int(identity[:8], 16)),
    }


def _asset(name: str) -> str:
    return (files(browser) / name).read_text("utf-8")


def _script() -> str:
    """The modules as one, since a page that is opened as a file cannot load others."""
    return re.sub(r"(?m)^(?:import .*\n|export )", "", "\n".join(map(_asset, _SCRIPTS)))


def page(puzzle: Puzzle, options: Options) -> str:
    job = make_job(puzzle, options)
    puzzle, rules = job.puzzle, heading(job)
    figure = Figure.of(replace(puzzle, marks=(), side_marks=()), job.program)
    require_faithful(figure)
    passages = list(for_this_drawing(job, figure))
    if puzzle.alphabet and job.kind.has_givens:
        pairs = (
            f"{symbol(x, puzzle.alphabet)} is {x}" for x in dict.fromkeys((1, 2, puzzle.size[0]))
        )
        passages.append(Passage("", f"The symbols count in order: {joined(pairs)}."))
    if any(re.search(r"\br\d+c\d+\b", passage.words) for passage in passages):
        passages.append(Passage("", CELL_NAMES))
    solution = _only_solution(puzzle, options)
    figure = figure.knowing(solution)
    drawing = _drawing(figure, "The grid")
    title, author = clean(puzzle.title), clean(puzzle.author)
    about = [rules.title if title else "", "{}×{}".format(*puzzle.size), author and f"by {author}"]
    parts = {
        "title": _text(title or rules.title),
        "about": _text(" · ".join(filter(None, about))),
        "drawing": drawing,
        "rules": "\n".join(map(_passage, passages)),
    }
    game = _game(job, figure, solution, json.dumps(parts))
    script = _script()
    text = Template(_asset("play.html")).substitute(
        parts,
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),
        style=_asset("play.css"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
    # ASCII, so that no console's encoding can spoil it on the way to a file.
    return text.encode("ascii", "xmlcharrefreplace").decode()

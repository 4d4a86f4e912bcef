"""The title page, its back, and the contents."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ...puzzle import joined
from .chapters import Chapter, Front, Item
from .design import GREY, Design
from .flow import Flow, Place
from .fonts import SMALLEST, Font
from .geometry import box
from .pen import BLACK, WHITE, Pen
from .prose import markdown

_EMBLEM = ("5.#3.", "#2..8", ".9#1.", "4..7#", ".#6.2")  # an ornament, not a puzzle


def title_page(design: Design, words: Front, items: Sequence[Item]) -> Pen:
    pen, height, width = design.bare_page(1), design.height, design.width

    def centred(down: float, text: str, font: Font, size: float, room: float) -> None:
        lines, size = font.fit(text, size, width * 0.9, height * room)
        pen.lines((height * down, width / 2), lines, font, size)

    for down, weight in ((0.02, 3), (0.03, 0.7), (0.96, 0.7), (0.97, 3)):
        pen.line([(height * down, 0), (height * down, width)], weight, rounded=False)
    unit = min(width, height * 0.72)
    centred(0.19, words.title, design.bold, unit / 11, 0.24)
    kinds = dict.fromkeys(item.rules.kind for item in items)
    told = f"{len(items):,} {joined(kinds)} puzzle{'s' if len(items) > 1 else ''}"
    if len(kinds) > 3:
        told = f"{len(items):,} puzzles of {len(kinds)} kinds"
    centred(0.36, words.subtitle or told, design.plain, unit / 27, 0.1)
    cell = unit / 11
    emblem = pen.at((height * 0.6 - 2 * cell, width / 2 - 2 * cell), cell)
    for r, row in enumerate(_EMBLEM):
        for c, sign in enumerate(row):
            emblem.area([box((r, c), 0.9, 0.9)], {"#": BLACK, ".": 0.88}.get(sign, WHITE))
            if sign.isdigit() and cell >= 2 * SMALLEST:
                emblem.area([box((r, c), 0.88, 0.88)], ink=BLACK, width=0.02)
                emblem.text((r, c), sign, design.bold, 0.5)
    centred(0.87, words.author, design.plain, unit / 24, 0.12)
    return pen


def imprint(flow: Flow, words: Front) -> None:
    """The back of the title page, with its text at the foot."""
    design, size = flow.design, flow.design.type_size * 0.85

    def write(on: Flow, top: float) -> None:
        on.begin("")
        on.down = top
        markdown(on, words.copyright, size)
        proved = "Every puzzle in this book has been proved to have exactly one solution."
        for text in filter(None, [words.isbn and f"ISBN {words.isbn}", proved]):
            on.say(text, size)
            on.skip(size * 0.7)

    write(trial := Flow(design), 0)
    write(
        flow, max(0, design.height - design.type_size - trial.down) if len(trial.pages) == 1 else 0
    )


def _entry(flow: Flow, name: str, span: str, page: int, font: Font, indent: float = 0) -> None:
    design, size = flow.design, flow.design.type_size
    room = design.width - indent - design.plain.width(span, size) - size * 5
    if room < size * 6:  # on very narrow paper
        span, room = "", design.width - indent - size * 4
    *first, last = font.wrap(name, size, room) or [""]
    flow.write(first, font, size, indent)
    pen = flow.take(size * 1.8)
    pen.text((0, indent), last, font, size, anchor="start")
    after = indent + font.width(last, size) + size * 0.8
    if span:
        after = max(after, size * 7.5 if indent else 0)
        pen.text((0, after), span, design.plain, size, GREY, "start")
        after += design.plain.width(span, size) + size * 0.8
    if after < design.width - size * 3:
        leader = [(size * 0.3, design.width - size * 3), (size * 0.3, after)]
        pen.line(leader, 0.8, GREY, dash=(0.01, 4))
    pen.text((0, design.width), str(page), font, size, anchor="end")


def _span(items: Sequence[Item]) -> str:
    first, last = items[0].number, items[-1].number
    return f"Puzzles {first} to {last}" if last > first else f"Puzzle {first}"


def contents(flow: Flow, chapters: Sequence[Chapter], places: Mapping[Place | int, int]) -> None:
    design, size = flow.design, flow.design.type_size
    flow.down = size
    for place, page in places.items():
        if not isinstance(place, Place) or place == Place("Contents"):
            continue
        if place.chapter < 0:
            flow.skip(size if place.name in ("Hints", "Answers") else 0)
            _entry(flow, place.name, "", page, design.bold)
            continue
        chapter = chapters[place.chapter]
        groups = [list(group) for _, group in groupby(chapter.items, lambda item: item.grade)]
        if chapter.has_opening or len(groups) > len({item.grade for item in chapter.items}):
            flow.skip(size * 0.6)
            _entry(flow, chapter.title, _span(chapter.items), page, design.bold)
            continue
        flow.subhead(chapter.title)
        for group in groups:
            _entry(flow, group[0].grade, _span(group), places[group[0].number], design.plain, size)

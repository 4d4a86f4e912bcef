"""Put a book's pages in order and bind them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from . import front, pdf, sheets, teaching
from .chapters import Chapter, Front
from .design import Design
from .flow import Flow, Place
from .fonts import SMALLEST
from .prose import markdown

_ANSWERS_A_PAGE = 12


class Volume(NamedTuple):
    pdf: bytes
    too_fine: dict[int, float]
    """The size of the type in each puzzle that is too large for the paper, by its number."""


class _Pages(Flow):
    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self.too_fine: dict[int, float] = {}

    def section(self, name: str, chapter: int = -1) -> None:
        self.begin(name)
        self.mark(Place(name, chapter))

    def add(self, some: Iterable[sheets.Sheet], place: Place) -> None:
        for sheet in some:
            self.pages.append(partial(sheets.draw, self.design, sheet, len(self.pages) + 1))
            self.places.setdefault(place, len(self.pages))
            for item in sheet.items:
                self.places.setdefault(item.number, len(self.pages))
                if (size := sheets.smallest_type(self.design, sheet, item)) < SMALLEST - 1e-6:
                    self.too_fine.setdefault(item.number, size)


def _opening(flow: _Pages, chapter: Chapter, index: int) -> None:
    flow.section(chapter.title, index)
    markdown(flow, chapter.text, flow.design.type_size)
    if chapter.show_rules in ("chapter", "page"):
        teaching.explain(flow, chapter.rules, "How to play" if len(chapter.rules) == 1 else "")


def _laid_out(
    design: Design, words: Front, chapters: Sequence[Chapter], places: dict[Place | int, int]
) -> _Pages:
    """The contents are printed from `places`, which an earlier pass has found."""
    flow, items = _Pages(design), [item for chapter in chapters for item in chapter.items]
    flow.pages.append(partial(front.title_page, design, words, items))
    front.imprint(flow, words)
    flow.section("Contents")
    front.contents(flow, chapters, places)
    if words.introduction:
        flow.section("Introduction")
        markdown(flow, words.introduction, design.type_size)
    gathered = {id(r): r for c in chapters if c.show_rules == "front" for r in c.rules}
    if gathered:
        flow.section("How to play")
        teaching.explain(flow, gathered.values())
    for index, chapter in enumerate(chapters):
        if chapter.has_opening:
            _opening(flow, chapter, index)
        flow.add(sheets.puzzles(design, chapter), Place(chapter.title, index))
    if any(item.hint for item in items):
        flow.section("Hints")
        teaching.hints(flow, items)
    flow.add(sheets.sheets(design, "Answers", items, _ANSWERS_A_PAGE, True), Place("Answers"))
    return flow


def volume(design: Design, words: Front, chapters: Sequence[Chapter]) -> Volume:
    places: dict[Place | int, int] = {}
    while True:  # page numbers fill the contents and widen the gutter, and either moves pages
        flow = _laid_out(design, words, chapters, places)
        thicker = design.bound(len(flow.pages))
        if (thicker, flow.places) == (design, places):
            break
        design, places = thicker, flow.places
    pages = (draw().shapes() for draw in flow.pages)
    data = pdf.document(pages, *design.paper, words.title, words.author)
    return Volume(data, flow.too_fine)

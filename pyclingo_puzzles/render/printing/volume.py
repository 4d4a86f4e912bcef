"""Put a book's pages in order and bind them."""

from collections.abc import Sequence
from itertools import chain

from . import front, pdf, sheets
from .chapters import Chapter
from .design import Design

_CONTENTS, _ANSWERS_A_PAGE = 3, 12


def volume(design: Design, chapters: Sequence[Chapter], per_page: int) -> bytes:
    items = [item for chapter in chapters for item in chapter.items]
    puzzles = [s for c in chapters for s in sheets.sheets(design, c.title, c.items, per_page)]
    answers = list(sheets.sheets(design, "Answers", items, _ANSWERS_A_PAGE, answers=True))
    rules = first = 0
    for _ in range(2):  # the first pass finds the page numbers that the second one prints
        page_of = {i.number: n for n, sheet in enumerate(puzzles, first) for i in sheet.items}
        flow = front.Flow(design, _CONTENTS)
        front.contents(flow, chapters, page_of, rules, first + len(puzzles))
        rules = flow.number + 1
        front.how_to_play(flow, chapters)
        first = flow.number + 1
    pens = chain(
        [front.title_page(design, chapters), front.imprint(design), *flow.pages],
        (sheets.draw(design, sheet, n) for n, sheet in enumerate(puzzles + answers, first)),
    )
    bookmarks = [
        (_CONTENTS, "Contents"),
        (rules, "How to play"),
        *[(page_of[chapter.items[0].number], chapter.title) for chapter in chapters],
        (first + len(puzzles), "Answers"),
    ]
    pages = (pen.shapes() for pen in pens)
    return pdf.document(pages, *design.paper, design.title, design.author, bookmarks)

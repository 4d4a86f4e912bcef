"""The rules in words with their examples, and the hints."""

import re
from collections.abc import Iterable, Sequence

from ..scene import Passage
from .chapters import Example, Item, Rules
from .design import GREY
from .figure import sample
from .flow import SPACING, Flow
from .fonts import SMALLEST


def _notation(text: str) -> str:
    """What a reader needs to follow the steps in this text."""
    words = " A name such as r2c3 means the cell in row 2, column 3."
    numbered = re.search(r"\bbox \d", text)
    order = " Boxes are numbered from the top left, row by row."
    return (words if re.search(r"r\d+c\d", text) else "") + (order if numbered else "")


def _cell(flow: Flow, example: Example) -> float:
    """Of its grids: of a pleasant size, or as large as their type needs."""
    design = flow.design
    side = min(design.type_size * 13, design.width * 0.42, design.height * 0.5)
    return max(
        max(figure.cell_within(side, side), SMALLEST / figure.smallest_type(solution))
        for _, figure, solution in example.grids
    )


def _example(flow: Flow, example: Example, first: bool) -> None:
    design, size, cell = flow.design, flow.design.type_size, _cell(flow, example)
    tall, wide = (cells * cell for cells in example.grids[0][1].size)
    if wide > design.width or tall + size * 4 > design.height:
        return  # the puzzles themselves will be named as too fine for the paper
    gap = min(size * 4, design.width - 2 * wide)
    lines = len(design.plain.wrap(example.start, size, design.width))
    flow.keep(tall + size * (3.4 + lines * SPACING))
    for row in [example.grids] if gap >= size else [[grid] for grid in example.grids]:
        pen = flow.take(tall + size * 3.4)
        for index, (caption, figure, solution) in enumerate(row):
            across = design.width / 2 + (index - (len(row) - 1) / 2) * (wide + gap)
            figure.draw(pen, (-tall / 2 - size, across - wide / 2), cell, solution, SMALLEST)
            at = tall / 2 + size * 0.2, across
            pen.text(at, caption, design.plain, size * 0.85, GREY)
    if example.start:
        text = example.start + (_notation(example.start) if first else "")
        words = [[(word, design.plain)] for word in text.split()]
        flow.paragraph([[("A first step:", design.italic)], *words], size * 0.9)
        flow.skip(size * 0.5)


def _passage(flow: Flow, passage: Passage, legend: bool) -> None:
    design, size = flow.design, flow.design.type_size
    shown = sample(passage.style) if legend else None
    cell = max(size * 1.6, SMALLEST / shown.smallest_type()) if shown else 0
    if shown and shown.size[1] * cell > design.width / 2:
        shown = None
    tall, wide = (cells * cell for cells in shown.size) if shown else (0, 0)
    indent = max(wide, size * 8) + size * 1.2 if shown else 0
    name = design.bold.wrap(passage.name, size * 0.9, design.width - indent)
    lines = design.plain.wrap(passage.words, size, design.width - indent)
    height = size * SPACING * (len(lines) + 0.9 * len(name))
    flow.keep(max(tall, min(height, size * 12)) + size)
    if shown:
        shown.draw(flow.take(0), (size * 0.3, (indent - size * 1.2 - wide) / 2), cell)
    flow.write(name, design.bold, size * 0.9, indent)
    flow.write(lines, design.plain, size, indent)
    flow.skip(max(tall - height, 0) + size * (1.1 if shown else 0.5))


def explain(flow: Flow, every: Iterable[Rules], heading: str = "") -> None:
    """Each set under its title, or else under `heading`. A kind's own rules are given once."""
    known: set[str] = set()
    for rules in every:
        trial = Flow(flow.design)
        trial.begin("")
        for on in trial, flow:
            if len(trial.pages) == 1:  # then the words and their example can stay together
                on.keep(trial.down + flow.design.type_size)
            _words(on, rules, heading or rules.title, rules.basics in known)
            if rules.example:
                _example(on, rules.example, first=not known)
        known.add(rules.basics)


def _words(flow: Flow, rules: Rules, heading: str, known: bool) -> None:
    size, several = flow.design.type_size, len(rules.passages) > 1
    flow.subhead(heading)
    flow.say(f"The rules of {rules.kind} apply." if known else rules.basics, size)
    flow.skip(size * 0.6)
    for passage in rules.passages:
        # The heading names a lone rule, and the example shows it.
        _passage(flow, passage if several else passage._replace(name=""), legend=several)


def hints(flow: Flow, items: Sequence[Item]) -> None:
    design, size = flow.design, flow.design.type_size
    flow.say(
        "Here is the hardest step of each puzzle." + _notation(" ".join(x.hint for x in items)),
        size,
    )
    indent = design.bold.width(str(items[-1].number), size) + size * 0.6
    for item in items:
        flow.skip(size * 0.6)
        flow.say(item.hint, size * 0.9, indent, [(str(item.number), design.bold)])

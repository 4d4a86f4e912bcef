"""A puzzle as plain text that needs nothing else: its rules in words, and how to answer."""

from textwrap import fill

from ..board import Layer
from ..engine import Job
from ..formats.grid import aligned, labels
from ..formats.regions import names_of
from ..render.notes import view
from ..render.scene import Scene
from .rules_text import for_this_drawing, heading

_WIDTH = 96


def _how_to_answer(job: Job) -> str:
    kind, parts = job.kind, []
    if kind.has_givens:
        parts.append("the whole grid, a row to a line, with . in any cell that holds nothing")
    elif Layer.SHADED in kind.layers:
        parts.append(f"the grid, a row to a line, with # for '{kind.states[1]}' and . for the rest")
    if "border" in job.board.side_layers:
        parts.append(
            "the grid, a row to a line, with a name in each cell for the area that it is in "
            "(for a loop, 1 inside it and 0 outside)"
        )
    if "line" in job.board.side_layers:
        double = ", and r1c1=r1c4 for a double one" if Layer.STRANDS in kind.layers else ""
        parts.append(f"a list of the straight lines, such as r1c1-r1c4{double}")
    return f"Answer with {'; and then '.join(parts)}."


def statement(job: Job) -> str:
    puzzle, kind = job.puzzle, job.kind
    passages = for_this_drawing(job, Scene.of(puzzle, job.program))
    prose = [f"{x.name}: {x.words}" if x.name else x.words for x in passages]
    signs = "".join(f" {typed} is '{name}'." for typed, name in kind.signs)
    rows, columns = puzzle.size
    prose.append(
        f"The grid has {rows} rows of {columns} cells, and r2c3 is row 2, column 3. "
        f"A dot is a cell that shows nothing.{signs}"
    )
    parts = [": ".join(filter(None, [heading(job).title, puzzle.title]))]
    parts += [*(fill(text, _WIDTH) for text in prose), aligned(labels(puzzle))]
    if regions := kind.regions(puzzle):
        parts += ["The region of each cell:", aligned(names_of(regions))]
    if puzzle.clues:
        listed = "\n".join(clue.typed for clue in puzzle.clues)
        parts += ["The clues, each with its numbers and its cells in order:", listed]
        drawn = ("".join(text for text, _ in x).rstrip() for x in view(puzzle, None).drawing)
        parts.append("\n".join(drawn))
    parts.append(fill(_how_to_answer(job), _WIDTH))
    return "\n\n".join(part.rstrip() for part in parts if part) + "\n"

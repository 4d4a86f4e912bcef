"""The forms that puzzles are printed in. Each gives None for a paragraph that is not in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from itertools import pairwise

from ..kinds import KINDS
from ..puzzle import Cell, Clue, Grid, cell_error, cells, entries
from ..rulebook.clue_forms import ClueForm
from . import regions, runs
from .common import LineError, brief, number
from .dialect import Wording
from .notation import has_own_notation
from .packing import Edge, points, walled
from .printed_frames import frame
from .printed_text import (
    BARS,
    Paragraph,
    Printed,
    Table,
    Word,
    require_even,
    table,
    without_rules,
    words,
)
from .rows import fields

_BLOCK = re.compile(r"[-#_*0]*?([1-9][0-9]*)?[-#_*]*\\[-#_*0]*?([1-9][0-9]*)?[-#_*]*|#+|[xX*B]")
_UP, _DOWN = "^∧⋀˄", "vV∨⋁˅"
_OPERATORS = {"-": "−", "–": "−", "x": "×", "X": "×", "*": "×", "/": "÷", ":": "÷"}
_TARGET = re.compile(r"([0-9]+)([-+−–×xX*÷/:]?)\??")
_NAMED = re.compile(r"(\w+) ?[=:] ?([0-9]+[-+−–×xX*÷/:?]?)(?:[\s,;]+|$)")
_EMPTY = "", ".", "-", "_", "·", "0"


def _styled(forms: Iterable[ClueForm], style: str) -> ClueForm | None:
    return next((form for form in forms if form.style == style), None)


def blocks(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """Sums in blocks, such as `16\\7`."""
    form = _styled(wording.forms, "run")
    if not form or not any("\\" in text for _, text in paragraph.lines):
        return None
    # A spreadsheet may have spare rows and columns, and no Kakuro has a line with no block.
    rows = _below_size([(line, row) for line, row in table(paragraph.lines) if any(row)])
    width = max(c for _, row in rows for c, text in enumerate(row, 1) if text)
    rows = [(line, row[:width]) for line, row in rows]
    size, sums = require_even(rows), {}
    for r, (line, row) in enumerate(rows, 1):
        for c, text in enumerate(row, 1):
            if block := _BLOCK.fullmatch(text):
                sums[r, c] = number(block[1] or "0"), number(block[2] or "0")
            elif "\\" in text:
                raise LineError(line, f"cannot read {brief(text)}: a block is DOWN\\ACROSS")
            elif 1 in (r, c):
                raise LineError(line, f"r{r}c{c} must be a block, as sums stand before their runs")
            row[c - 1] = "." if block or not text else text
    runs.require_runs(sums, size)
    return Printed(rows, runs.runs_between(sums, size, form.name))


def _is_upright(row: list[Word]) -> bool:
    return all(word.text in tuple(_UP + _DOWN) for word in row)


def _interleaved(lines: list[tuple[int, str]]) -> list[tuple[int, list[Word]]]:
    """In a spreadsheet, every other field of every other row is a cell, even if it is empty."""
    found = []
    for r, (line, text) in enumerate(without_rules(lines)):
        row = words(text)
        if fields(text) and r % 2 == 0:
            row[::2] = [word._replace(text=word.text or ".") for word in row[::2]]
        found.append((line, [word for word in row if word.text]))
    return found


def signs(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """`<` and `>` within a row, and `^` and `v` between two. An empty line has no signs."""
    has_sign = any(re.search("[<>^vV∧∨⋀⋁˄˅]", text) for _, text in paragraph.lines)
    if not (form := _styled([*wording.forms, *(wording.possible if has_sign else ())], "less")):
        return None
    if not (found := _interleaved(paragraph.lines)) or _is_upright(found[0][1]):
        return None  # a lone V is a title

    def lacks_rows() -> bool:
        widths = [
            sum(1 for x in row if x.text not in "<>") for _, row in found if not _is_upright(row)
        ]
        return bool(widths) and len(widths) < (paragraph.size or widths)[0]

    while form in wording.forms and lacks_rows() and (more := paragraph.more()):
        found += _interleaved(more)
    if not any(
        row and (_is_upright(row) or {"<", ">"} & {x.text for x in row}) for _, row in found
    ):
        return None
    rows, pairs, above = Table(), list[tuple[Cell, Cell]](), list[Word]()
    for line, row in found:
        r = len(rows)
        if _is_upright(row):
            for sign in row:
                near = [c for c, x in enumerate(above, 1) if x.start <= sign.start < x.end]
                near = near or [c for c, x in enumerate(above, 1) if abs(x.start - sign.start) < 2]
                if len(near) != 1 or line == found[-1][0]:
                    raise LineError(line, f"this {sign.text} is not right between two cells")
                upper, lower = (r, near[0]), (r + 1, near[0])
                pairs.append((upper, lower) if sign.text in _UP else (lower, upper))
            continue
        above = [word for word in row if word.text not in "<>"]
        if row[0] not in above or row[-1] not in above:
            raise LineError(line, "a sign at the end of a row is not between two cells")
        for before, sign in pairwise(row):
            if sign.text in "<>":
                if before not in above:
                    raise LineError(line, "two signs stand together, with no cell between")
                left, right = (r + 1, c := above.index(before) + 1), (r + 1, c + 1)
                pairs.append((left, right) if sign.text == "<" else (right, left))
        rows.append((line, [word.text for word in above]))
    require_even(rows)
    return Printed(rows, [Clue(form.name, pair) for pair in pairs])


def _cage(text: str, cage: tuple[Cell, ...], forms: list[ClueForm]) -> Clue:
    """A clue's `draw` tag ends with the sign that follows its number."""
    by_sign = {form.style.partition(" ")[2]: form for form in forms}
    if not text and not forms[0].required:
        return Clue(forms[0].name, cage)
    if not (target := _TARGET.fullmatch(text)):
        raise cell_error(cage[0], f"is in a cage with {brief(text) if text else 'no target'}")
    sign = _OPERATORS.get(target[2], target[2])
    form = forms[0] if len(cage) == 1 or (sign == "+" and not forms[1:]) else by_sign.get(sign)
    if not form:
        raise cell_error(cage[0], f"has the target {text}, but no clue is written like that")
    return Clue(form.name, cage, (number(target[1]),))


def _areas(names: Grid) -> list[tuple[Cell, ...]]:
    found: dict[int, list[Cell]] = {}
    for cell, name in entries(names):
        found.setdefault(name, []).append(cell)
    return [tuple(area) for name, area in found.items() if name]


def _cage_forms(forms: Iterable[ClueForm]) -> list[ClueForm]:
    return [
        form for form in forms if form.value and (form.shape == "pieces" or form.style == "target")
    ]


def _labelled(rows: Table, names: Grid, labels: Mapping[Cell, str], wording: Wording) -> Printed:
    """Areas with a label in one cell of each: cages with their targets, or rooms."""
    if cages := _cage_forms(wording.forms):
        clues = []
        for area in _areas(names):
            if len(own := [cell for cell in area if cell in labels]) > 1:
                raise cell_error(own[1], "has a second target for its cage")
            clues.append(_cage(labels[own[0]] if own else "", area, cages))
        return Printed(rows, clues)
    room = next((form for form in wording.forms if form.shape == "region"), None)
    if not room and labels:
        raise cell_error(min(labels), f"has a label, which no {wording.kind.title} has")
    clues = [Clue(room.name, (x,), (number(text),)) for x, text in labels.items() if room]
    return Printed(rows, clues, names)


def letter_map(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """A name for each cell's cage, and then the targets, such as `A=12`."""
    lines = paragraph.lines
    if not re.match(r"\W*[A-Za-z]", lines[0][1]):
        return None
    if not (forms := _cage_forms(wording.forms) or _cage_forms(wording.possible)):
        return None
    if not any(_NAMED.match(text.strip()) for _, text in lines):
        lines = lines + paragraph.more()
    listed = [(line, text.strip()) for line, text in lines if _NAMED.match(text.strip())]
    rows = table(lines[: len(lines) - len(listed)])
    if not (listed and rows) or any(x.isdigit() for _, row in rows for x in row):
        return None
    rows = [(line, list(row[0]) if len(row) == 1 else row) for line, row in rows]
    size, targets = require_even(rows), dict[str, str]()
    name_of = dict(zip(cells(size), (name or "." for _, row in rows for name in row)))
    for line, text in listed:
        if rest := _NAMED.sub("", text).strip(" ,;"):
            raise LineError(line, f"cannot read {brief(rest)}: a target is like A=12")
        for name, target in _NAMED.findall(text):
            if name not in name_of.values() or targets.setdefault(name, target) != target:
                raise LineError(line, f"{name}={target} is of no cage, or is its second target")
    areas = _areas(regions.numbered([[x or "." for x in row] for _, row in rows]))
    clues = [_cage(targets.get(name_of[area[0]], ""), area, forms) for area in areas]
    return Printed([(line, ["."] * size[1]) for line, _ in rows], clues)


def _below_size(rows: Table) -> Table:
    """Without a first line that gives their size, or that of two such grids."""
    first = [int(x) for x in rows[0][1] if re.fullmatch(r"[0-9]{1,3}", x)] if rows[1:] else []
    is_size = len(first) == 2 and first[1] == len(rows[1][1]) != 2
    return rows[1:] if is_size and len(rows) - 1 in (first[0], 2 * first[0]) else rows


def _has_areas(wording: Wording) -> bool:
    is_own = wording.kind.name not in KINDS
    return is_own and (wording.kind.needs_regions or bool(_cage_forms(wording.forms)))


def two_grids(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """What the cells show, and below it a map of the areas."""
    rows = _below_size(table(paragraph.lines))
    if not (rows and _has_areas(wording)) or (wording.only_regions and not wording.forms):
        return None
    if any(text in _EMPTY[:-1] for text in rows[-1][1]):
        rows += table(paragraph.more())
    shown, below = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    texts = [text for _, row in shown for text in row]
    is_map = len(shown) == len(below) and all(x.isalnum() for _, row in below for x in row)
    has_targets = any(re.fullmatch(r"[0-9]+\D", text) for text in texts)
    if not is_map or not (has_targets or wording.kind.needs_regions):
        return None
    size, names = (len(shown), require_even(rows)[1]), regions.numbered([x for _, x in below])
    if wording.has_numbers and not _cage_forms(wording.forms):
        return Printed([(line, [x or "." for x in row]) for line, row in shown], regions=names)
    labels = {cell: text for cell, text in zip(cells(size), texts) if text not in _EMPTY[:-1]}
    return _labelled([(line, ["."] * size[1]) for line, _ in shown], names, labels, wording)


def drawn_walls(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """Bars and rules round the areas. A label is on the rule, after the corner of its cell."""
    lines = paragraph.lines
    if not (_has_areas(wording) and re.match(r"\s*[┌+][-─0-9]", lines[0][1])):
        return None
    rows, walls, labels, rule = Table(), list[Edge](), dict[Cell, str](), ""
    for line, text in ((line, typed.expandtabs()) for line, typed in lines):
        row = words(text)
        if re.search("[─┌└├┼]|--", text) or not row or text.lstrip()[0] not in BARS:
            rule = text
            continue
        r = len(rows) + 1
        rows.append((line, [word.text for word in row]))
        for c, (before, word) in enumerate(pairwise([Word("", 0, 0), *row]), 1):
            bars = [x for x in range(before.end, word.start) if text[x] in BARS]
            walls += [((r, c - 1), (r, c))] if bars and c > 1 else []
            walls += [((r - 1, c), (r, c))] if rule[word.start :][:1].strip() and r > 1 else []
            if bars and (
                label := re.match(r"[0-9]+(?:[−×÷*/x]|\+(?=[─┬┐┤┼┴┘]))?", rule[bars[0] + 1 :])
            ):
                labels[r, c] = label[0]
        rule = ""
    if not rows or not walls:
        return None
    return _labelled(rows, walled(require_even(rows), walls), labels, wording)


def dots(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """A drawing of corners, with a dot in a cell, on a side or at a corner."""
    form, lines = _styled(wording.forms, "centre"), paragraph.lines
    stops = [x for x, char in enumerate(lines[0][1]) if char == "+"]
    if not (form and stops[1:] and any("●" in text for _, text in lines)):
        return None
    size, clues = (len(lines) // 2, len(stops) - 1), []
    places = points(size)
    for r, (line, text) in enumerate(lines):
        for x in (x for x, char in enumerate(text) if char == "●"):
            c = bisect_left(stops, x) + bisect_right(stops, x) - 1
            if not (0 < r < 2 * size[0] and 0 < c < 2 * size[1]):
                raise LineError(line, "a dot is on the rim of the grid, or outside it")
            clues.append(Clue(form.name, places[(r - 1) * (2 * size[1] - 1) + c - 1]))
    return Printed([(line, [text]) for line, text in lines], clues)


def spaces(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """One character to a cell, where a space is an empty one. All lines are equally long."""
    kind, texts = wording.kind, [text for _, text in paragraph.lines]
    if kind.has_givens or has_own_notation(kind) or not wording.has_numbers:
        return None
    is_box = len(set(map(len, texts))) == 1 and re.fullmatch(r"[1-9 ]+", "".join(texts))
    if not is_box or len({len(text.split()) for text in texts}) == 1:
        return None
    return Printed([(line, list(text.replace(" ", "."))) for line, text in paragraph.lines])


def plain_frame(paragraph: Paragraph, wording: Wording) -> Printed | None:
    """Our picture of a puzzle with no clues. It only lacks the `>` that made it a remark."""
    is_ours = paragraph.lines[0][1].startswith("┌") and not wording.forms
    return Printed([(line, [text]) for line, text in paragraph.lines]) if is_ours else None


FORMS = blocks, signs, drawn_walls, letter_map, two_grids, frame, dots, spaces, plain_frame

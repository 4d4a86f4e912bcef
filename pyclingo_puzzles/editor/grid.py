"""The grid widget. It draws only the lines in view, so a large puzzle stays quick."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ..formats.alphabets import symbol
from ..puzzle import Cell
from .analyst import Findings
from .layout import Layout

_LOOKS = "frame plain tinted given forced open shaded hint conflict cursor"


class GridView(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = set(_LOOKS.split())
    DEFAULT_CSS = """
    GridView {
        scrollbar-size: 1 1;
        & > .frame { color: $foreground 60%; }
        & > .plain { color: $foreground 75%; }
        & > .tinted { background: $foreground 8%; }
        & > .given { color: $text; text-style: bold; }
        & > .forced { color: $text-success; text-style: bold; }
        & > .open { color: $text-warning; background: $warning 20%; text-style: bold; }
        & > .shaded { color: $background; background: $foreground 85%; }
        & > .hint { color: black; background: #f2d16b; }
        & > .conflict { color: white; background: #c62828; text-style: bold; }
        & > .cursor { color: white; background: #1565c0; }
    }
    """

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self.findings, self.cursor = findings, (1, 1)
        self.plan = Layout(findings.puzzle, (0, 0))
        self._fitted: object = None
        self._in_clues = {cell for clue in findings.puzzle.clues for cell in clue.cells}
        self._lit: dict[Cell, str] = {}

    def show(self, findings: Findings, cursor: Cell, room: tuple[int, int]) -> None:
        fit = room, max(*findings.puzzle.size, *map(max, findings.puzzle.grid))
        if fit != self._fitted:
            self._fitted, self.plan = fit, Layout(findings.puzzle, room)
            width, height = self.virtual_size = Size(len(self.plan.xs), len(self.plan.ys))
            self.styles.width = min(room[0], width + (height > room[1]))
            self.call_after_refresh(self._follow_cursor)
        moved, self.findings, self.cursor = cursor != self.cursor, findings, cursor
        self._lit = dict.fromkeys((entry.cell for entry in findings.hinted), "open")
        if hint := findings.hint:
            self._lit |= dict.fromkeys([*hint.cells, *(e.cell for e in hint.placed)], "hint")
        for cells in (findings.conflict, *(clue.cells for clue in findings.conflict_clues)):
            self._lit |= dict.fromkeys(cells, "conflict")
        if moved:
            self._follow_cursor()
        self.refresh()

    def _follow_cursor(self) -> None:
        cell = Region(*self.plan.corner(self.cursor), self.plan.width, self.plan.height)
        self.scroll_to_region(cell.grow((1, 1, 1, 1)), animate=False, immediate=True)

    def cell_at(self, on_screen: Offset) -> Cell | None:
        area = self.scrollable_content_region
        if not area.contains_point(on_screen):
            return None
        return self.plan.cell_at(*(on_screen - area.offset + self.scroll_offset))

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        base, segments = self.rich_style, []
        tinted = self.plan.kind.fills  # where cells are shaded, it would look like shading
        looks = {name: self._look(name) for name in self.COMPONENT_CLASSES}
        for piece in self.plan.pieces(y + top) if y + top < len(self.plan.ys) else ():
            if isinstance(piece, str):
                segments.append(Segment(piece, base + looks["frame"]))
                continue
            cell, line = piece
            text, look = self._text(cell, line)
            style = base + looks["tinted"] if tinted and sum(cell) % 2 else base
            style += looks[look]
            if cell in self._lit and not (look == "shaded" and self._lit[cell] == "open"):
                style += looks[self._lit[cell]]
            if cell == self.cursor:
                style += looks["cursor"]
            if cell in self._in_clues and line == self.plan.height - 1:
                style += Style(underline=True)
            segments.append(Segment(text, style))
        return Strip(segments).crop_extend(left, left + self.size.width, base)

    def _look(self, name: str) -> Style:
        """Only what the look sets, so that one can be laid over another."""
        full, rules = self.get_component_rich_style(name), self.get_component_styles(name)
        background = full.bgcolor if rules.has_rule("background") else None
        return Style(color=full.color, bgcolor=background, bold=full.bold)

    def _text(self, cell: Cell, line: int) -> tuple[str, str]:
        """The signs around a number say what its colour says, for those who cannot see that."""
        plan, puzzle, (r, c) = self.plan, self.findings.puzzle, cell
        value, (values, unsure) = puzzle.grid[r - 1][c - 1], self.findings.values(cell)
        if not plan.kind.fills:
            forms = {(1,): (" {}#", "shaded"), (0,): (" {} ", "given"), (0, 1): (" {}~", "open")}
            form, look = forms.get(() if unsure else values, (" {} ", "plain"))
        elif value:
            form, look = "[{}]", "given"
        elif len(values) == 1 and not unsure:
            form, look, value = " {} ", "forced", values[0]
        elif values and plan.across:
            row = range(line * plan.across + 1, (line + 1) * plan.across + 1)
            shown = (
                symbol(v, puzzle.alphabet) if v in values else "?" * (v in unsure) for v in row
            )
            return "".join(mark.rjust(plan.each) for mark in shown).ljust(plan.width), "plain"
        else:
            form, look = " {} ", "plain"
        if value and cell in self.findings.conflict:
            form = "*{}*"
        text = form.format(symbol(value, puzzle.alphabet)) * (line == (plan.height - 1) // 2)
        return text.rjust(plan.digits + 2).center(plan.width), look

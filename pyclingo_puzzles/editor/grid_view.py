"""The grid widget. It draws only the lines in view, so a large puzzle stays quick."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ..glyphs import DisplayList, display_list
from ..kinds import Kind, kind_of
from ..puzzle import Cell, Clue, Puzzle, PuzzleError, symbol
from ..render.scene import TOKENS, Scene, scene_of
from .findings import Findings
from .layout import Layout

_LOOKS = "frame plain tinted given forced open shaded block hint conflict cursor"


def _scene(puzzle: Puzzle, kind: Kind) -> Scene:
    try:
        return scene_of(puzzle)
    except PuzzleError:  # the panel reports it, and the grid stays open while the file is mended
        return Scene(puzzle, kind)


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
        & > .block { color: $text; background: $foreground 25%; }
        & > .hint { color: black; background: #f2d16b; }
        & > .conflict { color: white; background: #c62828; text-style: bold; }
        & > .cursor { color: white; background: #1565c0; }
    }
    """

    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self.findings, self.cursor = findings, (1, 1)
        self.plan = Layout(_scene(findings.puzzle, kind_of(findings.puzzle)), (0, 0), 1)
        self._largest = 0
        self._fitted: object = None
        self.unseen: list[Clue] = []
        """The clues that characters cannot show."""
        self._in_clues: set[Cell] = set()
        self._lit: dict[Cell, str] = {}
        self._shown: DisplayList = {}

    def show(self, findings: Findings, cursor: Cell, room: tuple[int, int]) -> None:
        puzzle = findings.puzzle
        largest = max(*puzzle.size, *map(max, puzzle.grid))
        if self.plan.kind.has_givens and not self.plan.kind.digits(
            puzzle.size
        ):  # only the rules know
            seen = (v for row in findings.candidates + findings.undecided for x in row for v in x)
            largest = self._largest = max(largest, self._largest, *seen)
        layout = puzzle.kind, puzzle.size, puzzle.box, puzzle.regions
        fit = room, largest, layout, puzzle.clues, puzzle.rules
        if fit != self._fitted:
            self._fitted, self.plan = fit, Layout(_scene(puzzle, self.plan.kind), room, largest)
            drawn = {(mark.rule, mark.cells, mark.values) for mark in self.plan.drawn}
            self.unseen = [x for x in puzzle.clues if (x.rule, x.cells, x.values) not in drawn]
            self._in_clues = {cell for clue in self.unseen for cell in clue.cells}
            width, height = self.virtual_size = Size(len(self.plan.xs), len(self.plan.ys))
            self.styles.width = min(room[0], width + 1 if height > room[1] else width)
            self.call_after_refresh(self._follow_cursor)
        self._shown = display_list(self.plan.kind, puzzle)
        moved, self.findings, self.cursor = cursor != self.cursor, findings, cursor
        self._lit = dict.fromkeys((entry.cell for entry in findings.hinted), "open")
        if hint := findings.hint:
            self._lit |= dict.fromkeys([*hint.cells, *(e.cell for e in hint.placed)], "hint")
        for cells in (findings.conflict, *(clue.cells for clue in findings.conflict_clues)):
            self._lit |= dict.fromkeys(cells, "conflict")
        if moved:
            self._follow_cursor()
        self.refresh()

    def reread(self) -> None:
        """The rule files have changed, and so may have their styles."""
        self._fitted = None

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
        tinted = self.plan.kind.has_givens  # where cells are shaded, it would look like shading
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
        alphabet = plan.kind.alphabet(puzzle)
        if cell in plan.scene.blocks and not (plan.scene.holds(cell) and puzzle.grid[r - 1][c - 1]):
            return plan.block(cell, line)[:-1].replace("#", " ").rjust(plan.width), "block"
        value, (values, unsure) = puzzle.grid[r - 1][c - 1], self.findings.values(cell)
        text = "".join(glyph.text for glyph in self._shown[cell]) or "."
        if not plan.kind.has_givens:
            forms = {(1,): (" {}#", "shaded"), (0,): (" {} ", "given"), (0, 1): (" {}~", "open")}
            form, look = forms.get(() if unsure else values, (" {} ", "plain"))
            look = (
                "given"
                if self._shown[cell] and not plan.kind.board(puzzle.size).cell_layer
                else look
            )
            if look == "shaded" and plan.scene.token:
                form, look = f" {TOKENS[plan.scene.token]} ", "forced"
        elif value:
            form, look = "[{}]", "given"
        elif values == (0,) and not unsure:
            return " " * plan.width, "block"
        elif len(values) == 1 and not unsure:
            form, look, text = " {} ", "forced", symbol(values[0], alphabet)
        elif values and plan.across:
            row = range(line * plan.across + 1, (line + 1) * plan.across + 1)
            shown = (
                symbol(v, alphabet) if v in values else ("?" if v in unsure else "") for v in row
            )
            return "".join(mark.rjust(plan.each) for mark in shown).ljust(plan.width), "plain"
        else:
            form, look = " {} ", "plain"
        if self._shown[cell] and cell in self.findings.conflict:
            form = "*{}*"
        text = form.format(text) if line == (plan.height - 1) // 2 else ""
        return text.rjust(plan.digits + 2).center(plan.width), look

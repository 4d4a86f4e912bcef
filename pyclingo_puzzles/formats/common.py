"""What the readers and writers share."""

import base64
import binascii
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..kinds import KINDS, Kind, kind_named, kind_of
from ..kinds.sudoku import has_boxes, usual_box
from ..puzzle import Grid, Puzzle, PuzzleError, rows_of
from ..rulebook.library import Library

LARGEST_SIDE = max(kind.largest_side for kind in KINDS.values())
TOO_LARGE = f"the grid is too large: no side may be longer than {LARGEST_SIDE}"
LONGEST_UNPACKED = 4_000_000

Size = tuple[int, int]
Found = tuple[int, Puzzle | PuzzleError]
"""The line where a puzzle starts, and the puzzle or what is wrong with it."""


@dataclass(frozen=True)
class Hints:
    """What the caller knows that the text may not say."""

    kind: str | None = None
    alphabet: str | None = None
    full: str | None = None
    """The kind of a full grid that could be either."""
    folder: str = ""
    """Where the rule files that the text names are."""
    encodings: str = ""
    """Where the kinds that it names are, if not among ours."""
    rules: tuple[str, ...] = ()
    """Those that the caller will add to each puzzle."""
    unfinished: bool = False
    """Whether boxes and regions may be half made, as an editor saves them."""

    def named(self, kind: str) -> Kind:
        return kind_named(kind, Library(self.encodings) if self.encodings else None)

    def is_name_of(self, name: str, kind: Kind) -> bool:
        try:
            return self.named(name).name == kind.name
        except PuzzleError:
            return False


Reader = Callable[[Hints], Puzzle]


class LineError(PuzzleError):
    """A fault at a known line; the caller adds the file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def number(text: str, what: str = "number") -> int:
    if not re.fullmatch(r"[0-9]+", text):
        raise PuzzleError(f"expected a {what}, but found {brief(text)}")
    if len(text) > 10:
        raise PuzzleError(f"the {what} {brief(text)} is too large")
    return int(text)


def brief(text: str, longest: int = 30) -> str:
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def inflated(payload: str) -> str:
    """Deflated text in either Base64 alphabet, as links pack it."""
    packed = (payload.replace(" ", "+").rstrip("=") + "===").encode()
    try:
        unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
        text = unpacker.decompress(base64.b64decode(packed, b"-_"), LONGEST_UNPACKED)
        if len(text) == LONGEST_UNPACKED:
            raise PuzzleError(f"the link unpacks to more than {LONGEST_UNPACKED:,} characters")
        if unpacker.eof:
            return text.decode()
    except (binascii.Error, zlib.error, UnicodeError):
        pass
    raise PuzzleError("the link is damaged or cut short")


def finished(puzzle: Puzzle, hints: Hints) -> Puzzle:
    """The last step of every reader: apply --kind, check, and write defaults one way."""
    if puzzle.encodings and not hints.encodings:
        hints = replace(hints, encodings=puzzle.encodings)
    kind = hints.named(hints.kind or puzzle.kind)
    if kind.name != puzzle.kind:
        if not hints.is_name_of(puzzle.kind, kind):
            puzzle = replace(puzzle, marks=(), side_marks=(), solution=None, solution_sides=())
        puzzle = replace(puzzle, kind=kind.name)
    (kind.check_contents if hints.unfinished else kind.validate)(puzzle)
    side = len(puzzle.grid)
    if puzzle.alphabet and (puzzle.kind != "sudoku" or side > len(puzzle.alphabet)):
        puzzle = replace(puzzle, alphabet="")
    if puzzle.regions:
        numbers = {0: 0}
        flat = [numbers.setdefault(at, len(numbers)) for row in puzzle.regions for at in row]
        puzzle = replace(puzzle, regions=rows_of(flat, puzzle.size[1]), box=None)
    elif puzzle.box and has_boxes(side) and puzzle.box == usual_box(side):
        puzzle = replace(puzzle, box=None)
    return puzzle


def extends(full: Grid, grid: Grid) -> bool:
    """Whether `full` has no empty cell and agrees with every given of `grid`."""
    return list(map(len, full)) == list(map(len, grid)) and all(
        a and b in (0, a) for one, other in zip(full, grid) for a, b in zip(one, other)
    )


class CannotHold(PuzzleError):
    """A writer was given something that its format has no place for. The message is that thing."""

    def in_format(self, to: str) -> PuzzleError:
        other = "json" if to in ("instance", "asp") else "instance"
        return PuzzleError(f"the {to} format cannot hold {self}; --to {other} can")


def require_kind(puzzle: Puzzle, *kinds: str) -> None:
    if puzzle.kind not in kinds:
        raise CannotHold(f"a {kind_of(puzzle).title}")


def require_plain(puzzle: Puzzle) -> None:
    """Refuse what a bare grid would lose."""
    lost = [f"the rule {rule}" for rule in puzzle.rules]
    lost += [f"the constant {name}" for name, _ in puzzle.const]
    lost += dict.fromkeys(f"{clue.rule} clues" for clue in puzzle.clues)
    parts = {"irregular regions": puzzle.regions, "zeros": puzzle.zeros, "signs": puzzle.signs}
    lost += filter(parts.get, parts)
    lost += [f"{puzzle.box[0]}x{puzzle.box[1]} boxes"] if puzzle.box else []
    if lost:
        raise CannotHold(", ".join(lost))

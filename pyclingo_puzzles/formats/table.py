"""Every format: how it is recognised, read and written, and what it holds. No link is fetched."""

import re
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from ..puzzle import Puzzle, PuzzleError
from .common import Hints, Reader
from .dialect import how_to_type


class Format(NamedTuple):
    module: str
    """It has the functions named below, and is imported when one of them is needed."""
    kinds: tuple[str, ...] = ()
    """The kinds that it writes, if not all."""
    sniff: str = ""
    """The pattern of a line that `read` takes. Grids and one-line Sudokus are what is left."""
    opening: str = ""
    """The pattern that starts a file which `read_file` takes whole."""
    writer: str = "write"
    ending: str = ".txt"
    between: str | None = ""
    """What goes between two puzzles in one file; None if a file holds only one."""
    holds_marks: bool = False

    def function(self, name: str) -> Any:
        return getattr(_module(self.module), name)


@cache
def _module(name: str) -> object:
    return import_module(f".{name}", __package__)


_BOTH, _SUDOKU = ("hitori", "sudoku"), ("sudoku",)
_URL = r"(?:https?://)?[\w.-]{1,99}\.[a-z]{2,20}(?::\d+)?/"
_FLAGS = r"(?:[jxkauLn]|r\d|md?\d|d[a-z\d]|m|[ibs]\d\d?|(?<=\d)e\d\d?(?=m)){0,9}"
PUZZ_LINK_NAMES = {
    "hitori": ("hitori",),
    "sudoku": ("sudoku",),
    "kuromasu": ("kurodoko", "kuromasu"),
    "nurikabe": ("nurikabe",),
    "heyawake": ("heyawake", "heyawacky"),
    "star-battle": ("starbattle",),
    "lits": ("lits",),
    "suguru": ("suguru",),
    "kakuro": ("kakuro",),
    "futoshiki": ("minarism",),
    "skyscrapers": ("skyscrapers", "skyscraper", "building"),
    "akari": ("akari", "lightup", "bijutsukan"),
    "tents": ("tents",),
    "nonogram": ("nonogram",),
    "slitherlink": ("slither", "slitherlink"),
    "shikaku": ("shikaku",),
    "galaxies": ("tentaisho",),
    "masyu": ("mashu", "masyu", "pearl"),
    "hashi": ("hashi", "hashikake", "bridges"),
    "yajilin": ("yajilin", "yajirin"),
}
"""The site's names for our kinds. We write the first."""
_SITE_NAMES = "|".join(name for names in PUZZ_LINK_NAMES.values() for name in names)
TABLE = {
    "instance": Format("instance", between="\n", holds_marks=True),
    "rows": Format("grid", _BOTH, between="\n"),
    "line": Format("oneline", _SUDOKU),
    "json": Format(
        "records",
        sniff=r'\{\s*+".*',
        # A record that was cut short is still a line of JSON Lines, and the next may be whole.
        opening=r'\{(?:\s*+$|\s++".*[^}]$|".*[,[{:]$)|\[\s*+(?:$|\{|\[)',
        ending=".jsonl",
        holds_marks=True,
    ),
    "asp": Format(
        "facts",
        sniff=r"(?:[a-z]\w*+\([\d(),]{3,30}+\s*+){4,}+",  # an answer set, as clingo prints it
        opening=r"[a-z]\w*+\([\w\s(),;.-]{0,2000}\)\s*+\.|#(?:const|show)\s"
        r"|(?:[a-z]\w*+(?:\(.*)?|\{\s*+[a-z].*|)\s?:-",
        ending=".lp",
        between=None,
        holds_marks=True,
    ),
    "puzzlink": Format(
        "puzzlink",
        tuple(PUZZ_LINK_NAMES),
        sniff=rf"(?:{_URL}[\w./-]*+\?(?:\w++=[^&/]*+&)*+)?"
        r"(?:(?:hitori|sudoku)(?:_edit|_play)?/\S*|(?:v:[^/]*+/)?pzprv3[\d.]*+/.*"
        rf"|(?:{_SITE_NAMES})(?:_edit|_play)?/(?:[^/]*+/){{0,2}}\d++/\d\S*)"
        r"|(?:https?://)?(?:www\.)?(?:puzz\.link|pzv\.jp|kanpen\.net|pzplus\.tck\.mn|pzprxs\.\S{1,20})/\S*",
        opening=r"pzprv3[\d.]*$|v:[^/]*/pzprv3",
    ),
    "tatham": Format(
        "tatham",
        _BOTH,
        # "7:" before 81 digits is an id beside a one-line Sudoku, but "9x9:" starts a Singles.
        sniff=rf"{_URL}\S{{0,200}}(?:singles|solo)\.html\S*|\d{{1,9}}x\d{{1,9}}{_FLAGS}[:#][\w,]+"
        rf"|\d{{1,9}}{_FLAGS}(?::(?!\d{{81}})[\w,]{{4,}}|:[a-z]\w*|#\w+)"
        rf"|\d\d?{_FLAGS}:(?:\d{{0,2}}/){{3,}}+[\w,]*|{_URL}\S{{0,200}}/puzzles/js/\w++\.html#\S+"
        r"|\d{1,9}x\d{1,9}(?:[te]\d[\w.+-]{0,20}+[:#]\S+|:(?:[\d.]*+/)++[\w.,]*+)"
        rf"|{_URL}\S{{0,200}}(?:range|unequal|keen|towers|loopy|rect|pattern|pearl|bridges|"
        r"galaxies|lightup|tents|unruly)\.html#\d\S*",
        opening="SAVEFILE:",
    ),
    "singles": Format("grid", ("hitori",), writer="write_singles", ending=".singles", between="\n"),
    "fpuzzles": Format("fpuzzles_out", _SUDOKU),
    "fpuzzles-json": Format("fpuzzles_out", _SUDOKU, ending=".json"),
    "sudokupad": Format("fpuzzles_out", _SUDOKU),
    "f-puzzles links": Format(
        "fpuzzles",
        _SUDOKU,
        sniff=r"(?:https?://)?[\w.-]{0,30}(?:f-puzzles|sudokupad|crackingthecryptic)"
        r"[\w.-]{0,30}/.*|fpuz(?:zles)?N4I.*",
        writer="",
    ),
    "sudokumaker": Format(
        "sudokumaker", sniff=r"(?:https?://)?[\w.]{0,9}sudokumaker\.app/\S*puzzle=\S*", writer=""
    ),
    "penpa": Format("penpa", sniff=rf"{_URL}\S{{0,200}}[?#]m=(?:solve|edit)&p=\S*", writer=""),
}
_NOT_READ = {
    "a killer code of the form 3x3::k:": r"\dx\d:d?:k:[\d:]*",
}
_SNIFFS = {name: form.sniff for name, form in TABLE.items() if form.sniff} | _NOT_READ
_ANY = re.compile("|".join(f"({pattern})" for pattern in _SNIFFS.values()))


def line_reader(text: str) -> Reader | None:
    """What reads this record, link or game ID, if the line is one or holds one."""
    line = text if text.startswith("{") else text.strip("<>\"'")
    match = _ANY.fullmatch(line)
    if not match and (within := re.search(r"https?://[^\s<>\"')]+", text)):
        line = within[0].rstrip(",;")
        # A site's home page, named as the source, is no puzzle.
        match = _ANY.fullmatch(line) if len(line) > 30 else None
    if not match:
        return None
    name = list(_SNIFFS)[(match.lastindex or 0) - 1]

    def read(hints: Hints) -> Puzzle:
        if name not in TABLE:
            raise PuzzleError(f"this is {name}, which we do not read{how_to_type(hints)}")
        puzzle: Puzzle = TABLE[name].function("read")(line, hints)
        return puzzle

    return read


def file_format(first_line: str, hints: Hints) -> Format | None:
    if re.match(r"<(?:!DOCTYPE |\?xml.*)?ksudoku", first_line):
        raise PuzzleError(f"this is a game of KSudoku, which we do not read{how_to_type(hints)}")
    return next((f for f in TABLE.values() if f.opening and re.match(f.opening, first_line)), None)

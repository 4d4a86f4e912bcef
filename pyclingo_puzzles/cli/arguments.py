"""The commands and their options."""

import argparse
import math
from collections.abc import Callable
from typing import Any, NoReturn

from .. import __version__
from ..formats.alphabets import ALPHABETS
from ..kinds import kind_as_typed
from ..options import USUAL_TIMEOUT
from ..publish.convert import TARGETS, target
from ..puzzle import PuzzleError
from ..results import GRADES
from ..tools.solve import ENGINES

Add = Callable[..., Any]
COMMANDS = {
    "solve": "find a solution and prove whether it is the only one (the default command)",
    "count": "count the solutions",
    "check": "name the rules that a filled or partly filled grid breaks",
    "candidates": "show the values that each cell has in some solution",
    "explain": "say why a puzzle has no solution or several, or which givens and clues can go",
    "steps": "show a solving path as a person would find it, or one hint",
    "grade": "rate the difficulty: easy, medium, hard or expert",
    "generate": "make puzzles that are proved unique",
    "convert": "write puzzles in another format, as pictures or as pages to play on",
    "book": "print puzzles and their answers as a PDF book",
    "compare": "prove that two encodings agree or show where they differ, and time them",
    "edit": "set a puzzle in an editor, in the terminal or in a browser",
    "rules": "list the kinds and rules, or copy their .lp files out to edit",
}
_EXIT = """exit status: 130 interrupted; 2 bad input or usage; 3 out of time; 1 no solution,
a broken grid, encodings that differ, not unique under --require-unique, or a puzzle
that could not be generated; otherwise 0"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PuzzleError(f"{message} (see {self.prog} --help)")


def _number(least: float, convert: Callable[[str], float] = int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= convert(text) < (math.inf if convert is float else 2**31):
                return convert(text)
        except ValueError:
            pass
        kind = "number" if convert is float else "whole number"
        raise argparse.ArgumentTypeError(f"expected a {kind} from {least:g} up, not {text!r}")

    return parse


def _checked(convert: Callable[[str], Any]) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            return convert(text)
        except PuzzleError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse


def _constant(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def _to(add: Add, purpose: str) -> None:
    add("--to", type=_checked(target), metavar="FORMAT", help=f"{purpose}: {', '.join(TARGETS)}")


def _connectivity(add: Add) -> None:
    text = "Hitori: how to encode that the unshaded cells connect (default reach)"
    add("--connectivity", choices=("reach", "distance", "lazy"), help=text)


def _research(add: Add) -> None:
    _connectivity(add)
    add("--stats", action="store_true", default=None, help="report the solver's times and sizes")


def _solve(add: Add) -> None:
    add("--limit", type=_number(0), metavar="N", help="stop at N solutions (default 2; 0 is all)")
    add("--require-unique", action="store_true", help="exit with 1 unless every puzzle is unique")
    _to(add, "write the solutions as")
    _research(add)
    add("--show", action="store_true", default=None, help="list the atoms that your rules #show")
    add("--engine", choices=ENGINES, help="clingo (the default), or a SAT solver on the same rules")
    add("--sat-model", metavar="FILE", help="check a SAT solver's answer to 'convert --to cnf'")
    add("--seed", type=int, metavar="S", help="walksat: the random seed (default 0)")
    add("--noise", type=_number(0, float), metavar="P", help="walksat: share of random flips (0.3)")
    add("--flips", type=_number(1), metavar="N", help="walksat: flips in each try (200000)")
    add("--restarts", type=_number(0), metavar="N", help="walksat: tries after the first (10)")


def _count(add: Add) -> None:
    add("--limit", type=_number(0), metavar="N", help="stop counting at N (default 0: never)")
    _research(add)


def _check(add: Add) -> None:
    add("--answer", metavar="FILE", help="mark the last answer in this text, however it is written")
    add("--only-valid", action="store_true", help="be a filter: write just the valid grids")


def _steps(add: Add) -> None:
    add("--next", action="store_true", help="give one hint, or point at a mistake")
    add("--nudge", action="store_true", help="with --next: say only where to look")
    _up_to(add)


def _up_to(add: Add) -> None:
    add("--up-to", choices=GRADES, help="use only deductions of this grade or easier")


def _generate(add: Add) -> None:
    from .generate_command import add_arguments

    add_arguments(add, _number)
    _to(add, "write the puzzles as")


def _convert(add: Add) -> None:
    _to(add, "the format to write")
    add("--solution", action="store_true", help="write the solution, which must be unique")
    _connectivity(add)


def _book(add: Add) -> None:
    from .book_command import add_arguments

    add_arguments(add)


def _edit(add: Add) -> None:
    from .edit_command import add_arguments

    add_arguments(add)


def _compare(add: Add) -> None:
    text = "each B is compared with A: FILE.lp, a copy of asp/, or the name of a kind or a rule"
    add("sides", nargs="+", metavar="A B", help=text)
    text = "the grid size to prove it on; repeatable (default: a few small ones)"
    add("--size", action="append", metavar="N|RxC", help=text)
    add("--puzzles", action="append", metavar="INPUT", help="also time each on these; repeatable")


def _rules(add: Add) -> None:
    add("--copy", metavar="DIR", help="copy the encodings to a new folder, for --encodings DIR")


def _shared(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument_group("rules").add_argument
    if command not in ("rules", "generate"):
        text = "the kind of puzzle, such as hitori or kakuro; the 'rules' command lists them"
        add("--kind", type=kind_as_typed, metavar="NAME|FILE.lp", help=text)
        add("--alphabet", choices=ALPHABETS, type=str.upper, help="the symbols of a large Sudoku")
    if command != "rules":
        add("--rule", action="append", metavar="NAME|FILE.lp", help="add a rule; repeatable")
        text = "set a #const of the rules, as in gap=5; repeatable"
        add("--const", action="append", type=_constant, metavar="NAME=VALUE", help=text)
    text = "use your edited copy of asp/, or one file in place of the kind's own"
    add("--encodings", metavar="DIR|FILE.lp", help=text)
    if command == "compare":
        add = parser.add_argument_group("effort").add_argument
        text = "the time limit for each B, and for each of --puzzles"
        add("--timeout", type=_number(0, float), metavar="SECONDS", help=text)
        add("--threads", type=_number(1), metavar="N", help="solver threads on each of --puzzles")
    elif command not in ("rules", "edit"):
        add = parser.add_argument_group("effort").add_argument
        add(
            "--timeout",
            type=_number(0, float),
            metavar="SECONDS",
            help=f"time limit for each puzzle (default {USUAL_TIMEOUT})",
        )
        add("--jobs", type=_number(1), metavar="N", help="puzzles at once (default: all cores)")
        add("--threads", type=_number(1), metavar="N", help="solver threads on one puzzle")
        add("--cluster", metavar="ADDRESS", help="run on the Dask scheduler at this address")
    if command in _TUNABLE:
        text = "options for clingo's search, as in --clingo=--heuristic=Vsids"
        add("--clingo", action="append", metavar="OPTIONS", help=text)
    if command != "edit":
        add = parser.add_argument_group("output").add_argument
        if command != "book":
            add("--json", action="store_true", help="write JSON Lines, one record for each result")
        folder = "; to FOLDER/, a file for each puzzle" if command not in ("book", "rules") else ""
        add("-o", "--output", metavar="FILE", help=f"write here{folder}")


def _parser(command: str, named: bool) -> argparse.ArgumentParser:
    listing = "".join(f"  {name:<11} {text}\n" for name, text in COMMANDS.items())
    overview = (
        "Solve, prove unique, explain, grade, generate and print logic puzzles.\n\n"
        f"commands (each has its own --help; the options below are those of solve):\n{listing}"
    )
    positional = _POSITIONAL.get(command, "INPUT... ") if named else "[COMMAND] INPUT... "
    parser = _Parser(
        prog=f"pyclingo-puzzles {command}" if named else "pyclingo-puzzles",
        usage=f"%(prog)s {positional}[options]",
        description=f"{COMMANDS[command][0].upper()}{COMMANDS[command][1:]}."
        if named
        else overview,
        epilog=_EXIT,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if command not in _POSITIONAL:
        text = "a file, a folder, - for standard input, a link, a game ID or a one-line puzzle"
        if command == "book":
            text = f"a book's description (BOOK.toml), or its puzzles: {text}"
        parser.add_argument("inputs", nargs="*", metavar="INPUT", help=text)
    parser.add_argument("--version", action="version", version=f"pyclingo-puzzles {__version__}")
    if own := _OWN.get(command):
        own(parser.add_argument)
    _shared(parser, command)
    unset = ("kind", "alphabet", "rule", "const", "timeout", "jobs", "threads", "cluster", "to")
    parser.set_defaults(command=command, limit=None, output=None, **dict.fromkeys(unset))
    parser.set_defaults(json=False, require_unique=False, only_valid=False)
    return parser


_POSITIONAL = {"rules": "", "generate": "KIND ", "edit": "[FILE] ", "compare": "A B... "}
_TUNABLE = "solve", "count", "check", "candidates", "explain", "steps", "grade", "compare"
_OWN: dict[str, Callable[[Add], None]] = {
    "solve": _solve,
    "count": _count,
    "check": _check,
    "candidates": _up_to,
    "steps": _steps,
    "generate": _generate,
    "convert": _convert,
    "book": _book,
    "compare": _compare,
    "edit": _edit,
    "rules": _rules,
}
_SWITCHES = (
    *("--json", "--require-unique", "--only-valid", "--next", "--nudge"),
    *("--stats", "--solution", "--show"),
)


def parse(words: list[str]) -> argparse.Namespace:
    """The command is the first word that is not an option or its value; without one, solve."""
    words = list(words)
    while "--clingo" in words[:-1]:  # argparse would take its value for an option of ours
        at = words.index("--clingo")
        words[at : at + 2] = [f"--clingo={words[at + 1]}"]
    at = 0
    while at < len(words) and words[at].startswith("-") and words[at] not in ("-", "--"):
        at += 1 if words[at] in _SWITCHES or "=" in words[at] else 2
    named = at < len(words) and words[at] in COMMANDS
    command, rest = (words[at], words[:at] + words[at + 1 :]) if named else ("solve", words)
    return _parser(command, named).parse_intermixed_args(rest)

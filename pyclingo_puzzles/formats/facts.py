"""ASP facts: ours, and those of well-known courses and competitions.

They are parsed here and not by clingo, which would expand any range before we saw its size.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import isqrt, prod
from typing import Any

from clorm import Predicate

from ..board import SIDE_LAYERS, marks_of
from ..kinds import kind_of
from ..kinds.atoms import CellSign, answer_facts
from ..kinds.detect import detect
from ..puzzle import Cell, Clue, Entry, Puzzle, PuzzleError, SideEntry, Sign, blank, filled, rows_of
from ..rulebook.lexer import ScanError, scan
from ..rulebook.library import Library, is_file_name
from ..rulebook.program import active_rules
from . import headers, instance
from .common import LARGEST_SIDE, Hints, LineError, brief, number
from .slips import slip

_MOST = 4 * LARGEST_SIDE**2
_STATEMENT = re.compile(r'\s*+((?:[^."]++|"[^"\n]*+"|"|\.\.)++)(\.(?:\s*+\[override\])?|\Z)')
_TOKEN = re.compile(r"[0-9]+|\.\.|[a-z]\w*|\S")
# name, arity -> its arguments: n a number, c a cell, w a word
_SHAPES = {
    **{(name, 2): "cn" for name in ("given", "number", "value", "region")},
    **{(name, 1): "n" for name in ("size", "position", "value", "row", "col", "column")},
    **{(name, 2): "nn" for name in ("grid", "box")},
    ("shaded", 1): "c",
    ("sign", 2): "cw",
    **{(name, 2): "cc" for name in SIDE_LAYERS},
    ("line", 3): "ccn",
    ("clue", 2): "nw",
    ("clue_cell", 3): "nnc",
}
_TRIPLES = "initial", "square", "state", "number", "sudoku", "sol"
_SETTINGS = "kind", "rules", "title", "author", "const", "encodings"
Facts = dict[tuple[str, int], list[Any]]


def _tuples(tokens: list[str], depth: int = 0) -> list[tuple[Any, ...]]:
    """Expand what follows an opening bracket, consuming tokens from the end of the list."""
    results: list[tuple[Any, ...]] = []
    arguments: list[Any] = []
    while True:
        token = tokens.pop()
        if token == "(" and depth < 2:
            arguments.append([t[0] if len(t) == 1 else t for t in _tuples(tokens, depth + 1)])
        elif token[0].isalpha():
            arguments.append([token])
        else:
            first = last = -number(tokens.pop()) if token == "-" else number(token)
            if tokens[-1] == "..":
                last = number(tokens[-2])
                del tokens[-2:]
            arguments.append(range(first, last + 1))
        end = tokens.pop()
        if len(results) + prod(len(values) or 1 for values in arguments) > _MOST:
            raise PuzzleError(f"a range is too large: no side may be above {LARGEST_SIDE}")
        if len(arguments) > 3:
            raise IndexError
        if end in ";)":
            results += product(*arguments)
            arguments = []
        if end == ")":
            return results
        if end not in ",;":
            raise IndexError


def _fits(value: Any, shape: str) -> bool:
    if shape == "c":
        return isinstance(value, tuple) and [type(x) for x in value] == [int, int]
    return isinstance(value, int if shape == "n" else str)


def _parse(code: str, const: dict[str, str]) -> Facts:
    facts: Facts = defaultdict(list)
    total = position = 0
    while (match := _STATEMENT.match(code, position)) and (text := match[1].strip()):
        position = match.end()
        try:
            if declared := re.fullmatch(r"#const\s+(\w+)\s*=\s*(.+)", text):
                const[declared[1]] = declared[2]
                continue
            if text.startswith(("#show", "#program base")):
                continue
            if len(text) > 8 * _MOST:
                raise PuzzleError("this statement is too long")
            name, *rest = _TOKEN.findall(text)
            tokens = [const.get(token, token) for token in reversed(rest)]
            try:
                rows = _tuples(tokens) if match[2] and tokens.pop() == "(" else None
            except IndexError:
                rows = None
            if rows is None or tokens:
                raise PuzzleError(f"{brief(text)} is not a fact; a file of rules goes with --rule")
            for row in rows:
                shape = _SHAPES.get((name, len(row)), "nnn" if len(row) == 3 else "")
                if not shape or not all(map(_fits, row, shape)):
                    raise PuzzleError(f"{brief(text)} is not a fact that we know")
                facts[name, len(row)].append(row)
            if (total := total + len(rows)) > _MOST:
                raise PuzzleError("there are more facts than the largest grid has")
        except PuzzleError as error:
            raise LineError(code.count("\n", 0, match.start(1)) + 1, str(error)) from None
    return facts


def _size(facts: Facts, kind: str, shown: list[Any], warnings: list[str]) -> tuple[int, int]:
    if facts["grid", 2]:
        return facts["grid", 2][0][0], facts["grid", 2][0][1]
    if facts["row", 1] and (columns := facts["col", 1] or facts["column", 1]):
        return len(set(facts["row", 1])), len(set(columns))
    if facts["position", 1]:
        return (len(set(facts["position", 1])),) * 2
    if facts["size", 1]:
        side = facts["size", 1][0][0]
        return (side * side if facts["state", 3] and kind == "sudoku" else side,) * 2
    if not shown:
        raise PuzzleError("these facts hold no grid")
    corner = max(r for (r, _), _ in shown), max(c for (_, c), _ in shown)
    if kind == "hitori" or (kind != "sudoku" and len(dict(shown)) == prod(corner)):
        return corner
    if kind != "sudoku":
        raise PuzzleError("no fact gives the size: add one such as grid(5,5).")
    side = (isqrt(max(1, *(max(*cell, value) for cell, value in shown)) - 1) + 1) ** 2
    if side != 9:
        warnings.append(f"no fact gives the size, so {side}x{side} is assumed; else add size(N).")
    return side, side


def _setting(comment: str) -> headers.Setting | None:
    """Comments hold all sorts of words, so only a sure slip with a colon counts."""
    return headers.setting(comment) or (slip(comment, ()) if re.match(r"\w+:", comment) else None)


def read(line: str, hints: Hints) -> Puzzle:
    """An answer set, as clingo prints it."""
    return read_file(". ".join(line.split()) + ".", hints)


def read_file(text: str, hints: Hints) -> Puzzle:
    if len(text) > 16 * _MOST:
        raise PuzzleError("the file is too large to be the facts of one puzzle")
    try:
        scanned = scan.__wrapped__(text, "")  # its cache is for rule files, which come again
    except ScanError as error:
        raise LineError(error.place.line, error.reason) from None
    if scanned.includes:
        raise LineError(scanned.includes[0][0], "a file of facts cannot #include another")
    const: dict[str, str] = {}
    facts = _parse(scanned.code, const)
    names = [
        name
        for name, arity in facts
        if arity == 3 and (name, 3) not in (*_SHAPES, ("clue_value", 3))
    ]
    own = [name for name in names if name not in _TRIPLES]
    if own and (len(names) > 1 or facts["given", 2] or facts["number", 2]):
        raise PuzzleError(f"{own[0]}/3 is not a fact that we know")
    warnings = [f"{name}/3 is taken to mean (row, column, number)" for name in own]
    triples = [row for name in names for row in facts[name, 3]]
    shift = 1 if (0,) in facts["row", 1] or any(0 in row[:2] for row in triples) else 0
    shown = [((r + shift, c + shift), value) for r, c, value in triples]
    shown += facts["given", 2] + facts["number", 2]
    sized = facts["size", 1] or facts["position", 1]
    hitori = facts["number", 2] or facts["number", 3] or (facts["state", 3] and not sized)
    said = {line: _setting(text.strip()) for line, text in scanned.comments.items()}
    settings = (s._replace(line=line) for line, s in said.items() if s and s.key in _SETTINGS)
    header = headers.header(settings, hints)
    if header.fault:
        raise header.fault
    hints, marked = header.hints, facts["value", 2] + [(x, 1) for (x,) in facts["shaded", 1]]
    kind = hints.kind or ("hitori" if hitori else "sudoku")
    if own and not hints.kind and len(shown) == prod(size := _size(facts, "hitori", shown, [])):
        kind = detect(rows_of((value for _, value in sorted(shown)), size[1]), hints.full)
    size = _size(facts, kind, shown or facts["value", 2], warnings)
    hints.named(kind).check_size(*size)

    def placed(pairs: list[Any]) -> dict[Cell, Any]:
        found: dict[Cell, Any] = {}
        for (r, c), value in pairs:
            if not (1 <= r <= size[0] and 1 <= c <= size[1]):
                raise PuzzleError(f"cell ({r},{c}) is outside the {size[0]}x{size[1]} grid")
            if found.setdefault((r, c), value) != value:
                raise PuzzleError(f"cell ({r},{c}) is given both {found[r, c]} and {value}")
        return found

    grid = filled(blank(size), placed(shown).items())
    puzzle = Puzzle(
        kind,
        grid,
        box=next(iter(facts["box", 2]), None),
        regions=filled(blank(size), placed(facts["region", 2]).items())
        if facts["region", 2]
        else None,
        clues=tuple(_clues(facts)),
        zeros=tuple(
            x for x, v in sorted(placed(shown).items()) if not v and hints.named(kind).has_zeros
        ),
        signs=tuple(Sign(*item) for item in sorted(placed(facts["sign", 2]).items())),
        side_marks=tuple(sorted(set(_side_marks(facts)))),
        marks=tuple(
            Entry((r, c), value)
            for (r, c), value in placed(marked).items()
            if not hints.named(kind).has_givens or not grid[r - 1][c - 1]
        ),
        warnings=tuple(warnings),
    )
    return header.applied(puzzle)


def _side_marks(facts: Facts) -> Iterator[SideEntry]:
    for name, arity in ("line", 2), ("line", 3), ("border", 2):
        for one, other, *strands in facts[name, arity]:
            yield SideEntry((one, other), name, strands[0] if strands else 1)


def _clues(facts: Facts) -> Iterator[Clue]:
    parts: dict[tuple[str, int], list[Any]] = defaultdict(list)
    for name in ("clue_cell", "clue_value"):
        for clue, _, item in sorted(facts[name, 3]):
            parts[name, clue].append(item)
    for clue, rule in facts["clue", 2]:
        cells, values = parts["clue_cell", clue], parts["clue_value", clue]
        yield Clue(rule.replace("_", "-"), tuple(cells), tuple(values))


def _command(puzzle: Puzzle, folder: str | None) -> str:
    """How to run plain clingo on the very files that we would."""
    from shlex import join

    files, seen = Library(puzzle.encodings or None), instance.seen_from(puzzle, folder)
    root = seen.encodings if puzzle.encodings and not files.is_one_file else "asp"
    called = [rule for rule in active_rules(puzzle, files) if rule not in puzzle.rules]
    kind = seen.kind if is_file_name(seen.kind) else os.path.join(root, f"{seen.kind}.lp")
    rules = (
        x if is_file_name(x) else os.path.join(root, "rules", f"{x}.lp")
        for x in (*seen.rules, *called)
    )
    command = join(
        ["clingo", seen.encodings if files.is_one_file else kind, *rules, "THIS-FILE", "2"]
    )
    own = files.is_one_file or is_file_name(puzzle.kind)  # which may include our parts by name
    return " ".join(
        ([f"CLINGOPATH={join([f'{root}:{root}/parts'])}"] if own else []) + command.split()
    )


def write(puzzle: Puzzle, folder: str | None = None) -> str:
    instance.require_text(puzzle)
    kind, settings = kind_of(puzzle), tuple(f"{key}:" for key in _SETTINGS)
    header = instance.header_lines(instance.seen_from(puzzle, folder))
    lines = [f"% {line}" for line in header if line.startswith(settings)]
    lines.append(f"% Run with  {_command(puzzle, folder)}")
    lines += [f"#const {name} = {value}. [override]" for name, value in puzzle.const]
    groups: dict[object, list[Predicate]] = defaultdict(list)
    for predicate, rows in kind.shape_facts(puzzle).items():
        groups["signs" if predicate is CellSign else "shape"] += (predicate(*row) for row in rows)
    for row in kind.given_facts(puzzle)[kind.given]:
        groups["row", row[0][0]].append(kind.given(*row))
    for predicate, rows in kind.clue_facts(puzzle).items():
        for row in rows:
            groups["clue", row[0]].append(predicate(*row))
    for predicate, rows in answer_facts(kind.board(puzzle.size), marks_of(puzzle)).items():
        groups["marks"] += (predicate(*row) for row in rows)
    lines += [" ".join(f"{fact}." for fact in group) for group in groups.values() if group]
    return "\n".join(lines) + "\n"

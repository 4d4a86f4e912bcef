"""Parse a set of rule files into statements, and put clingo's messages in the user's terms."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from zlib import crc32

from clingo import SymbolType, ast, parse_term
from clingo.ast import AST, ASTType

from ..puzzle import PuzzleError
from . import syntax
from .lexer import scan
from .library import Source

# What counts as an answer is the engine's to say, so these could only change a count wrongly.
_IGNORED = {
    ASTType.ShowSignature,
    ASTType.ShowTerm,
    ASTType.ProjectAtom,
    ASTType.ProjectSignature,
    ASTType.Minimize,
}
# A user's file adds to these. Any other predicate that it defines is its own, even if ours has
# the same name.
_SHARED = {
    *[(name, 1) for name in ("cell", "shaded")],
    *[(name, 2) for name in ("adjacent", "given", "value", "number", "in_house")],
    ("partner_digits", 3),
    ("malformed", 2),
}
_PRUNING = {("settled", 1), ("given_in", 2), ("ruled_out", 2)}
PRUNES_SAFELY = "b546be22"
"""The checksum of the sudoku.lp whose pruning is known to follow from its rules."""
_PLACE = re.compile(r"<string>:(\d+):(\d+)(?:-\d+(?::\d+)?)?: (?:error|info|warning|note): ")


@dataclass(frozen=True, eq=False)
class Statement:
    node: AST
    source: Source
    line: int
    words: frozenset[str]
    comment: str
    """The comment lines right above it."""
    tags: tuple[str, ...]
    """The `%!` lines among them."""

    @property
    def prunes(self) -> bool:
        return "shortcut" in self.tags and "given" in self.words

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.line}"


def checksum(source: Source) -> str:
    """Of the rules alone: comments and spacing do not count."""
    return f"{crc32(''.join(scan(source.text, source.path).code.split()).encode()):08x}"


class Program:
    """The statements of an encoding and its rules."""

    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.statements: list[Statement] = []
        self.warnings: list[str] = []
        # clingo names all parsed text "<string>", so each file gets its own range of lines.
        self._starts = [0]
        for source in sources:
            self._parse(source)
            self._starts.append(self._starts[-1] + source.text.count("\n") + 2)
        # Pruning by the givens is ground for some puzzles and not for others. That is safe only
        # while it follows from the rules, so it goes as soon as somebody edits them.
        pruning = {s.source.path for s in self.statements if s.prunes}
        trusted = {s.path for s in sources if s.path in pruning and checksum(s) == PRUNES_SAFELY}
        self.statements = [s for s in self.statements if not s.prunes or s.source.path in trusted]
        self.constants = {
            s.node.name: s for s in self.statements if s.node.ast_type == ASTType.Definition
        }
        if any(source.added for source in sources):
            self._keep_helpers_apart()

    def _parse(self, source: Source) -> None:
        scanned, start = scan(source.text, source.path), self._starts[-1]
        nodes: list[AST] = []
        messages: list[str] = []
        try:
            text = "\n" * start + scanned.code.rstrip()
            ast.parse_string(text, nodes.append, logger=lambda _, m: messages.append(m))
        except RuntimeError as error:
            raise self.error(messages, error) from None
        in_base = True
        for node in nodes:
            node_type = node.ast_type
            if node_type in _IGNORED:
                continue
            line = node.location.begin.line - start
            if node_type == ASTType.Program:
                in_base = node.name == "base" and not node.parameters
                if not in_base:
                    self.warnings.append(
                        f"{source.path}:{line}: the rules under '#program {node.name}' are not used"
                    )
            elif in_base:
                above = line - 1
                while above in scanned.comments:
                    above -= 1
                lines = [scanned.comments[at] for at in range(above + 1, line)]
                tags = tuple(text[1:].strip() for text in lines if text.startswith("!"))
                comment = " ".join(" ".join(t for t in lines if not t.startswith("!")).split())
                self.statements.append(
                    Statement(node, source, line, syntax.words(node), comment, tags)
                )

    def _keep_helpers_apart(self) -> None:
        from difflib import get_close_matches

        ours = {word for s in self.statements if not s.source.added for word in s.words}
        ours |= {"hides_solutions", "lazy_connectivity"}  # the engine reads these
        theirs = [(s, syntax.defined(s.node)) for s in self.statements if s.source.added]
        clashing = {sig for _, made in theirs for sig in made if sig[0] in ours} - _SHARED
        # What only pruning derives is there for some puzzles and not for others: hide it.
        clashing |= _PRUNING
        names = {name for name, _ in clashing}

        def rename(atom: AST) -> AST:
            return atom.update(name=atom.name + "'") if syntax.signature(atom) in clashing else atom

        read = {
            syntax.signature(atom)
            for s, made in theirs
            if s.node.ast_type != ASTType.Rule or s.node.body or len(made) > 1
            for atom in syntax.atoms(getattr(s.node, "body", [s.node]))
        }
        vocabulary = [name for name, _ in _SHARED if name in ours]
        for statement, made in theirs:
            # clingo reports a misspelt predicate in a body, but not one in a head.
            for name, arity in sorted(made - read - _SHARED):
                if near := get_close_matches(name, vocabulary, 1, 0.75):
                    self.warnings.append(
                        f"{statement.place}: nothing uses {name}/{arity}; "
                        f"is it meant to be {near[0]}/{dict(_SHARED)[near[0]]}?"
                    )
        for index, statement in enumerate(self.statements):
            if statement.source.added and statement.words & names:
                node = syntax.map_atoms(statement.node, rename)
                self.statements[index] = replace(statement, node=node, words=syntax.words(node))

    def mentions(self, name: str) -> bool:
        return any(name in s.words and "clue" in s.words for s in self.statements if s.source.added)

    def options(self, const: Iterable[tuple[str, str]]) -> list[str]:
        """clingo's arguments for these constants, which must be declared with #const."""
        arguments = []
        for name, value in const:
            if name not in self.constants:
                known = ", ".join(sorted(self.constants)) or "none"
                raise PuzzleError(f"unknown constant {name!r}: the active rules have {known}")
            arguments += ["-c", f"{name}={_checked(self.constants[name], value)}"]
        return arguments

    def for_other_tools(self, const: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        """Apply each `%! other tools: VALUE`: only solve and count may vary such a constant."""
        safe = {
            name: value
            for name, declaration in self.constants.items()
            for key, _, value in (tag.partition(": ") for tag in declaration.tags)
            if key == "other tools" and dict(const).get(name, str(declaration.node.value)) != value
        }
        self.options(const)
        return tuple(sorted((dict(const) | safe).items())) if safe else const

    def message(self, text: str) -> str:
        """One of clingo's messages on one line, with our file name and line number."""

        def place(match: re.Match[str]) -> str:
            index = min(bisect_right(self._starts, int(match[1]) - 1), len(self.sources)) - 1
            source = self.sources[index]
            last = scan(source.text, source.path).code.rstrip().count("\n") + 1
            line = int(match[1]) - self._starts[index]
            return (
                f"{source.path}:{line}:{match[2]}: " if line <= last else f"{source.path}:{last}: "
            )

        if unsafe := re.findall(r"note: '(\w+)' is unsafe", text):
            start = _PLACE.match(text)
            return (
                f"{place(start) if start else ''}unsafe variable {', '.join(unsafe)}: every "
                "variable must also occur in a positive atom of the body, such as cell(X)"
            )
        text = " ".join(_PLACE.sub(place, text).split())
        text = re.sub("unexpected <?EOF>?", "the file ends here (is a full stop missing?)", text)
        return text.replace("does not occur in any rule head:", "is never defined (misspelt?):")

    def error(self, messages: list[str], error: Exception) -> PuzzleError:
        first = next((text for text in messages if ": error: " in text), str(error))
        return PuzzleError(self.message(first))


def _checked(declaration: Statement, value: str) -> str:
    name, default = declaration.node.name, str(declaration.node.value)
    for tag in declaration.tags:
        if tag.startswith("choices:") and value not in (choices := tag.split()[1:]):
            raise PuzzleError(f"constant {name} is one of {', '.join(choices)}, not {value!r}")
    try:
        term = parse_term(scan(value, f"constant {name}").code, logger=lambda *_: None)
    except (RuntimeError, UnicodeError):
        raise PuzzleError(f"constant {name}: {value!r} is not an ASP term") from None
    if re.fullmatch(r"-?\d+", default) and term.type != SymbolType.Number:
        raise PuzzleError(f"constant {name} takes a whole number, not {value!r}")
    return str(term)


@lru_cache(maxsize=32)
def parse(sources: tuple[Source, ...]) -> Program:
    return Program(sources)

"""Parse a set of rule files into statements, each with its comment and its tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from clingo import SymbolType, parse_term
from clingo.ast import AST, ASTType

from ..puzzle import PuzzleError
from .lexer import scan
from .library import Source
from .rewording import first_error
from .syntax import Code, parse_text
from .tags import COMMENTED_OUT, Tag, read_tags
from .trees import Outline, Signature, outline

Constants = tuple[tuple[str, str], ...]
PICK, DESCRIBE = "pick", "describe"
# What counts as an answer is the engine's to say, so these could only change a count wrongly.
_IGNORED = {
    ASTType.ShowTerm: "#show",
    ASTType.ProjectAtom: "#project",
    ASTType.ProjectSignature: "#project",
    ASTType.Minimize: "#minimize",
}
_NO_NAMES = "kind", "clue", "draw", "say"


@lru_cache(maxsize=4096)
def _outline(text: str) -> Outline:
    return outline(Code(text).parsed())


@dataclass(frozen=True, eq=False)
class Statement:
    code: Code
    source: Source
    comment: str = ""
    """The comment lines right above it."""
    tags: dict[str, str] = field(default_factory=dict)
    """The `%! key: value` lines among them."""
    flags: frozenset[str] = frozenset()
    """And the tags that have no colon."""

    @cached_property
    def outline(self) -> Outline:
        return _outline(self.code.text)

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.code.line}"

    @property
    def is_constant(self) -> bool:
        return self.code.text.startswith("#const")

    @cached_property
    def label(self) -> tuple[str, str] | None:
        """Its `%! name: message`."""
        names = (x for x in reversed(self.tags) if re.fullmatch(r"[\w-]+", x))
        return next(((name, self.tags[name]) for name in names if name not in _NO_NAMES), None)


def _nodes(source: Source) -> Iterator[tuple[AST, Code]]:
    text, messages = scan(source.text, source.path).code.rstrip(), list[str]()
    lines = text.encode(errors="replace").split(b"\n")  # clingo counts columns in bytes

    def locate(line: int, column: int) -> str:
        is_inside = line <= len(lines)
        return f"{source.path}:{line}:{column}" if is_inside else f"{source.path}:{len(lines)}"

    try:
        nodes = parse_text(text, messages)
    except RuntimeError as error:
        raise first_error(messages, error, locate) from None
    for node in nodes:
        begin, end = node.location
        own = lines[begin.line - 1 : end.line]
        own[-1] = own[-1][: end.column - 1]
        own[0] = own[0][begin.column - 1 :]
        # Of `#edge (a,b; c,d).` clingo makes two statements with one place.
        written = str(node) if node.ast_type == ASTType.Edge else b"\n".join(own).decode()
        yield node, Code(written, source.path, begin.line, begin.column)


def _statement(code: Code, source: Source, tags: list[Tag]) -> Statement:
    comments, lines = scan(source.text, source.path).comments, list[str]()
    # What stands above a rule that is commented out was said of that rule.
    while (above := comments.get(code.line - len(lines) - 1)) is not None:
        if COMMENTED_OUT.fullmatch(above):
            break
        lines.insert(0, above)
    return Statement(
        code,
        source,
        " ".join(word for line in lines if not line.startswith("!") for word in line.split()),
        {tag.key: tag.value for tag in tags if tag.has_colon},
        frozenset(tag.key for tag in tags if not tag.has_colon),
    )


class Parsed:
    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.statements: list[Statement] = []
        self.parts: dict[str, list[Statement]] = {PICK: [], DESCRIBE: []}
        """What only the generator reads, by the name of its `#program`."""
        self.declared: list[Code] = []
        """Each `#defined`."""
        self.showing: list[Statement] = []
        """Each `#show` outside those parts."""
        self.shown: dict[Signature, str] = {}
        """Each predicate with a `#show`, and the place of that."""
        self.ignored: list[tuple[str, str]] = []
        """The place and the name of each other thing that is left out."""
        for source in sources:
            self._parse(source)
        every = [*self.statements, *self.parts[PICK], *self.parts[DESCRIBE]]
        definitions = [(s.code.parsed(), s) for s in every if s.is_constant]
        definitions.sort(key=lambda pair: not pair[0].is_default)  # an override comes last
        self.constants = {node.name: s for node, s in definitions}
        self._defaults = {node.name: str(node.value) for node, _ in definitions}

    def _parse(self, source: Source) -> None:
        tags_above = defaultdict(list)
        for tag in read_tags(source.text, source.path):
            tags_above[tag.above].append(tag)
        part: list[Statement] | None = self.statements
        for node, code in _nodes(source):
            node_type, place = node.ast_type, f"{source.path}:{code.line}"
            if node_type in (ASTType.ShowSignature, ASTType.ShowTerm) and part is self.statements:
                self.showing.append(Statement(code, source))
            if node_type == ASTType.ShowSignature:
                if node.name:
                    self.shown[node.name, node.arity] = place
            elif node_type in _IGNORED:
                self.ignored.append((place, _IGNORED[node_type]))
            elif node_type == ASTType.Program:
                known = {} if node.parameters else {"base": self.statements, **self.parts}
                if (part := known.get(node.name)) is None:
                    self.ignored.append((place, f"what stands under '#program {node.name}'"))
            elif node_type == ASTType.Defined:
                self.declared.append(code)
            elif part is not None:
                part.append(_statement(code, source, tags_above[code.line]))

    def choices(self, constant: str) -> list[str]:
        """The values that its tag allows; none if it has no such tag."""
        return self.constants[constant].tags.get("choices", "").split()

    def values(self, const: Iterable[tuple[str, str]] = ()) -> dict[str, str]:
        """Every constant's value, with these set. They must be declared with #const."""
        return self._defaults | {name: self._checked(name, value) for name, value in const}

    def _checked(self, name: str, value: str) -> str:
        if name not in self._defaults:
            known = ", ".join(sorted(self._defaults)) or "none"
            raise PuzzleError(f"unknown constant {name!r}: the active rules have {known}")
        if (choices := self.choices(name)) and value not in choices:
            raise PuzzleError(f"constant {name} is one of {', '.join(choices)}, not {value!r}")
        try:
            term = parse_term(scan(value, f"constant {name}").code, logger=lambda *_: None)
        except (RuntimeError, UnicodeError):
            raise PuzzleError(f"constant {name}: {value!r} is not an ASP term") from None
        if re.fullmatch(r"-?\d+", self._defaults[name]) and term.type != SymbolType.Number:
            raise PuzzleError(f"constant {name} takes a whole number, not {value!r}")
        return str(term)


@lru_cache(maxsize=64)
def parse(sources: tuple[Source, ...]) -> Parsed:
    return Parsed(sources)

"""Parse a set of rule files into statements, and put clingo's messages in the user's terms."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from clingo import SymbolType, ast, parse_term
from clingo.ast import AST, ASTType

from ..puzzle import PuzzleError
from .lexer import scan
from .library import Source
from .locking import share_trees_between_threads
from .trees import Outline, Signature, outline

share_trees_between_threads()

Constants = tuple[tuple[str, str], ...]
PICK, DESCRIBE = "pick", "describe"

# What counts as an answer is the engine's to say, so these could only change a count wrongly.
_IGNORED = {
    ASTType.ShowSignature: "#show",
    ASTType.ShowTerm: "#show",
    ASTType.ProjectAtom: "#project",
    ASTType.ProjectSignature: "#project",
    ASTType.Minimize: "#minimize",
}
_PLACE = re.compile(r"<string>:(\d+):(\d+)(?:-\d+(?::\d+)?)?: (?:error|info|warning|note): ")
_NAMED = re.compile(r"([\w-]+)\s*:\s*(.*)")
COMMENTED_OUT = re.compile(r"(?!!).*:-.*|[%\s]*(#[a-z]|\{|[a-z]\w*\(.*\)\.$).*")


@dataclass(frozen=True, eq=False)
class Statement:
    node: AST
    source: Source
    line: int
    comment: str
    """The comment lines right above it."""
    tags: tuple[str, ...]
    """The `%!` lines among them."""

    @cached_property
    def outline(self) -> Outline:
        return outline(self.node)

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.line}"

    @cached_property
    def label(self) -> tuple[str, str] | None:
        """Its `%! name: message`."""
        named = filter(None, map(_NAMED.fullmatch, reversed(self.tags)))
        return next(
            ((x[1], x[2]) for x in named if x[1] not in ("kind", "clue", "draw", "say")), None
        )


class Parsed:
    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self.statements: list[Statement] = []
        self.parts: dict[str, list[Statement]] = {PICK: [], DESCRIBE: []}
        """What only the generator reads, by the name of its `#program`."""
        self.declared: list[AST] = []
        """Each `#defined`."""
        self.shown: dict[Signature, str] = {}
        """Each predicate with a `#show`, and the place of that."""
        self.ignored: list[tuple[str, str]] = []
        """The place and the name of each other thing that is left out."""
        # clingo names all parsed text "<string>", so each file gets its own range of lines.
        self._starts = [0]
        for source in sources:
            self._parse(source)
            self._starts.append(self._starts[-1] + source.text.count("\n") + 2)
        definitions = (s for s in self.statements if s.node.ast_type == ASTType.Definition)
        overrides_last = sorted(definitions, key=lambda s: not s.node.is_default)
        self.constants = {s.node.name: s for s in overrides_last}

    def _parse(self, source: Source) -> None:
        scanned, start = scan(source.text, source.path), self._starts[-1]
        nodes: list[AST] = []
        messages: list[str] = []
        try:
            text = "\n" * start + scanned.code.rstrip()
            ast.parse_string(text, nodes.append, logger=lambda _, m: messages.append(m))
        except RuntimeError as error:
            raise self.error(messages, error) from None
        part: list[Statement] | None = self.statements
        for node in nodes[1:]:
            node_type, line = node.ast_type, node.location.begin.line - start
            place = f"{source.path}:{line}"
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
                self.declared.append(node)
            elif part is not None:
                lines: list[str] = []
                # What stands above a rule that is commented out was said of that rule.
                while (above := scanned.comments.get(line - len(lines) - 1)) is not None:
                    if COMMENTED_OUT.fullmatch(above):
                        break
                    lines.insert(0, above)
                tags = tuple(text[1:].strip() for text in lines if text.startswith("!"))
                comment = " ".join(" ".join(t for t in lines if not t.startswith("!")).split())
                part.append(Statement(node, source, line, comment, tags))

    def values(self, const: Iterable[tuple[str, str]] = ()) -> dict[str, str]:
        """Every constant's value, with these set. They must be declared with #const."""
        values = {name: str(s.node.value) for name, s in self.constants.items()}
        for name, value in const:
            if name not in values:
                known = ", ".join(sorted(values)) or "none"
                raise PuzzleError(f"unknown constant {name!r}: the active rules have {known}")
            values[name] = _checked(self.constants[name], value)
        return values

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


@lru_cache(maxsize=64)
def parse(sources: tuple[Source, ...]) -> Parsed:
    return Parsed(sources)

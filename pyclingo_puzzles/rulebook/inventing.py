"""The generator's two programs: one picks a solution, the other says what is true of it."""

from collections.abc import Collection
from functools import lru_cache

from clingo.ast import AST

from . import syntax
from .dependencies import behind, defined, following
from .parsing import DESCRIBE, PICK
from .program import Program
from .shortcuts import Level
from .trees import Signature
from .vocabulary import CLUES

WISH, NEW_CLUE = ("wish", 1), ("new_clue", 2)


def _part(program: Program, name: str) -> list[AST]:
    """A user's part sees that user's helpers, under the names that keep them apart from ours."""
    apart = {(p[:-1], arity) for p, arity in program.defines if p.endswith("'")}
    return [
        syntax.map_atoms(s.node, apart if s.source.added else (), _kept_apart)
        for s in program.parsed.parts[name]
    ]


def _kept_apart(atom: AST) -> AST:
    return atom.update(name=f"{atom.name}'")


@lru_cache(maxsize=16)
def picking(program: Program, unknown: Collection[Signature]) -> list[AST]:
    """The rules, less those that read what is yet to be invented."""
    statements = program.statements(Level.IMPLIED)
    waiting = following(statements, unknown)
    kept = (s for s in statements if program.answer in waiting or not s.outline.mentions & waiting)
    # Where a further number can add solutions, an opening alone may have none.
    more = program.given not in unknown and describes_numbers(program) and not program.is_monotone
    part = _part(program, DESCRIBE if more else PICK)
    return [*(s.node for s in kept), *part, *syntax.declared([WISH, *waiting])]


@lru_cache(maxsize=16)
def describing(program: Program) -> list[AST]:
    """The rules that read givens or clues, for a solution that is given as facts."""
    rules = [s for s in program.rules if program.answer not in s.outline.defines]
    about = following(rules, {program.given, *CLUES})
    start = [s for s in rules if s.outline.mentions & about or not s.outline.mentions]
    kept = behind(rules, [*start, *program.parsed.parts[DESCRIBE]], [program.answer])
    nodes = (s.node for s in rules if s in kept)
    return [*nodes, *_part(program, DESCRIBE), *syntax.declared([NEW_CLUE])]


def describes_numbers(program: Program) -> bool:
    return program.given in defined(program.parsed.parts[DESCRIBE])

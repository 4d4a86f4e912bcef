"""A clingo Control that grounds under a clock and fails with a PuzzleError."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from clingo import Backend, Control, Number, Observer, Symbol, TruthValue, ast
from clingo.ast import AST

from ..kinds.atoms import Facts
from ..puzzle import Clue, PuzzleError
from ..rulebook.parsing import Parsed
from ..rulebook.relaxing import in_words
from ..rulebook.splitting import in_part
from ..rulebook.syntax import undecided
from ..rulebook.vocabulary import MALFORMED
from .clock import Clock
from .codec import codec
from .job import Job
from .native import Native

NO_MERGING = "--eq=0"
"""Where clingo 5.8 merges equivalent atoms of one aggregate, it now and then miscounts them."""


class MalformedClue(PuzzleError):
    """The rules refuse a clue."""


def facts_of(job: Job, givens: bool, clues: bool = True) -> Facts:
    facts = job.kind.shape_facts(job.puzzle)
    facts |= job.kind.clue_facts(job.puzzle) if clues else {}
    return facts | (job.kind.given_facts(job.puzzle) if givens else {})


class Grounder:
    def __init__(
        self,
        parsed: Parsed,
        nodes: Iterable[AST],
        arguments: Sequence[str],
        observer: Observer | None = None,
    ) -> None:
        self.parsed = parsed
        messages = self._messages = list[str]()
        with self._failing():
            self.control = Control(
                [NO_MERGING, *arguments], lambda _, text: messages.append(text), 100
            )
            self.control.enable_cleanup = False  # it would walk every atom at each step
            if observer:
                self.control.register_observer(observer, replace=True)
        self.add(nodes)

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            raise self.parsed.error(self._messages, error) from None
        except MemoryError:
            raise PuzzleError("the rules ran out of memory while grounding") from None

    def add(self, nodes: Iterable[AST]) -> None:
        with self._failing(), ast.ProgramBuilder(self.control) as builder:
            for node in nodes:
                builder.add(node)

    @contextmanager
    def backend(self) -> Iterator[Backend]:
        """Opening the backend makes clingo check the rules, so it can fail as grounding can."""
        with self._failing(), self.control.backend() as backend:
            yield backend

    def add_facts(self, facts: Facts, shot: int | None = None) -> None:
        """With `shot`, they are named as that puzzle's part of a split program reads them."""
        with self.backend() as backend:
            for predicate, rows in facts.items():
                form = codec(predicate)
                if shot is None:
                    Native.add_facts(backend, form.symbols(rows))
                else:
                    number = Native.handle(Number(shot))
                    Native.add_facts(backend, form.symbols(rows, in_part(form.name), number))

    def add_undecided(self, symbols: Iterable[int]) -> list[int]:
        """An atom for each, which may yet be true or false. Call it before grounding.

        clingo takes a predicate that no statement defines for facts. Of a rule such as
        `p :- q(X).` it would then ground only the first instance.
        """
        terms = list(map(Native.symbol, symbols))
        self.add(undecided({(term.name, len(term.arguments)) for term in terms}))
        with self.backend() as backend:
            return list(map(backend.add_atom, terms))

    def add_switches(self, symbols: Iterable[int]) -> list[int]:
        """Undecided atoms that the solver is free to set, unless an assumption does."""
        atoms = self.add_undecided(symbols)
        with self.backend() as backend:
            for atom in atoms:
                backend.add_external(atom, TruthValue.Free)
        return atoms

    def ground(
        self, clock: Clock | None, part: str = "base", arguments: Sequence[Symbol] = ()
    ) -> list[str]:
        """Ground one part and return clingo's warnings. With no clock it cannot be abandoned."""
        with self._failing():
            if clock:
                clock.check()
                clock.watch(lambda: self.control.ground([(part, arguments)]))
            else:
                self.control.ground([(part, arguments)])
        warnings = [self.parsed.message(text) for text in self._messages]
        self._messages.clear()
        return warnings

    def facts(self, name: str, arity: int) -> list[int]:
        """The symbols of a predicate that are certainly true."""
        atoms = Native.atoms(self.control, name, arity, 0)
        return [symbol for symbol, literal in atoms.items() if not literal]

    def refuse_malformed(self, clues: Sequence[Clue], in_shot: bool = False) -> None:
        name, arity = MALFORMED
        for symbol in self.facts(in_part(name), arity + 1) if in_shot else self.facts(name, arity):
            from ..kinds.atoms import Malformed

            number, why = (in_words(raw.symbol) for raw in codec(Malformed).read(symbol) or ())
            named = {str(k): str(clue) for k, clue in enumerate(clues, 1)}
            culprit = named.get(number, f"clue {number}" if number.isdigit() else number)
            raise MalformedClue(f"'{culprit}': {why}")

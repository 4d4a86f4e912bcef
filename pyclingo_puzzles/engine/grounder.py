"""A clingo Control that grounds under a clock and fails with a PuzzleError."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from clingo import Backend, Control, Observer, Symbol, TruthValue

from ..kinds.atoms import Malformed
from ..puzzle import Clue, PuzzleError
from ..rulebook.relaxing import in_words
from ..rulebook.rewording import first_error, reworded
from ..rulebook.splitting import in_part
from ..rulebook.syntax import Code, undecided
from ..rulebook.vocabulary import MALFORMED
from .clock import Clock
from .codec import codec
from .native import Native

NO_MERGING = "--eq=0"
"""Where clingo 5.8 merges equivalent atoms of one aggregate, it now and then miscounts them."""


class MalformedClue(PuzzleError):
    """The rules refuse a clue."""


class Grounder:
    callbacks: object = None

    def __init__(
        self,
        codes: Iterable[Code],
        arguments: Sequence[str],
        facts: Iterable[int] = (),
        observer: Observer | None = None,
    ) -> None:
        messages = self._messages = list[str]()
        self._lines: list[tuple[str, int]] = []
        """The file and the line of each line that clingo was handed."""
        with self._failing():
            self.control = Control(
                [NO_MERGING, *arguments], lambda _, text: messages.append(text), 100
            )
            self.control.enable_cleanup = False  # it would walk every atom at each step
            if observer:
                self.control.register_observer(observer, replace=True)
        self.add(codes)
        if facts:
            self.add_facts(facts)

    def _locate(self, line: int, column: int) -> str:
        return "{}:{}:{}".format(*self._lines[min(line, len(self._lines)) - 1], column)

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            raise first_error(self._messages, error, self._locate) from None
        except MemoryError:
            raise PuzzleError("the rules ran out of memory while grounding") from None

    def add(self, codes: Iterable[Code]) -> None:
        parts = ["\n" * len(self._lines)]  # clingo counts the lines of each text from 1
        for text, path, line, column in codes:
            parts += " " * (column - 1), text, "\n"
            self._lines += ((path, line + k) for k in range(text.count("\n") + 1))
        with self._failing():
            self.control.add("".join(parts))

    @contextmanager
    def backend(self) -> Iterator[Backend]:
        """Opening the backend makes clingo check the rules, so it can fail as grounding can."""
        with self._failing(), self.control.backend() as backend:
            yield backend

    def add_facts(self, symbols: Iterable[int]) -> None:
        with self.backend() as backend:
            Native.add_facts(backend, symbols)

    def add_undecided(self, symbols: Iterable[int]) -> list[int]:
        """An atom for each, which may yet be true or false. Call it before grounding.

        clingo takes a predicate that no statement defines for facts. Of a rule such as
        `p :- q(X).` it would then ground only the first instance.
        """
        terms = list(map(Native.symbol, symbols))
        self.add(undecided({(term.name, len(term.arguments)) for term in terms}))
        with self.backend() as backend:
            return list(map(backend.add_atom, terms))

    def add_switches(self, groups: Sequence[Sequence[int]]) -> list[int]:
        """For each group of facts, an atom that the solver may set to make them all true."""
        atoms, switches = iter(self.add_undecided(chain(*groups))), []
        with self.backend() as backend:
            for group in groups:
                switches.append(first := next(atoms))
                backend.add_external(first, TruthValue.Free)
                Native.derive(backend, [(next(atoms), [first]) for _ in group[1:]])
        return switches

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
        warnings = [reworded(text, self._locate) for text in self._messages]
        self._messages.clear()
        return warnings

    def facts(self, name: str, arity: int) -> list[int]:
        """The symbols of a predicate that are certainly true."""
        atoms = Native.atoms(self.control, name, arity, 0)
        return [symbol for symbol, literal in atoms.items() if not literal]

    def refuse_malformed(self, clues: Sequence[Clue], in_shot: bool = False) -> None:
        name, arity = MALFORMED
        for symbol in self.facts(in_part(name), arity + 1) if in_shot else self.facts(name, arity):
            number, why = (in_words(raw.symbol) for raw in codec(Malformed).read(symbol) or ())
            named = {str(k): str(clue) for k, clue in enumerate(clues, 1)}
            culprit = named.get(number, f"clue {number}" if number.isdigit() else number)
            raise MalformedClue(f"'{culprit}': {why}")

"""A clingo Control that grounds under a clock and fails with a PuzzleError."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from clingo import Backend, Control, MessageCode, Observer, Symbol, ast
from clingo.ast import AST
from clorm import Predicate

from ..puzzle import PuzzleError
from .clock import Clock
from .program import Program


class Grounder:
    def __init__(
        self,
        program: Program,
        nodes: Iterable[AST],
        arguments: Sequence[str],
        observer: Observer | None = None,
    ) -> None:
        self.program = program
        self.seconds = 0.0
        messages = self._messages = list[str]()

        def log(_code: MessageCode, text: str) -> None:
            messages.append(text)

        try:
            self.control = Control(arguments, logger=log, message_limit=100)
            self.control.enable_cleanup = False  # it would walk every atom at each step
            if observer:
                self.control.register_observer(observer, replace=True)
        except RuntimeError as error:
            raise program.error(messages, error) from None
        self.add(nodes)

    def add(self, nodes: Iterable[AST]) -> None:
        try:
            with ast.ProgramBuilder(self.control) as builder:
                for node in nodes:
                    builder.add(node)
        except RuntimeError as error:
            raise self.program.error(self._messages, error) from None

    @contextmanager
    def backend(self) -> Iterator[Backend]:
        """Opening the backend makes clingo check the rules, so it can fail as grounding can."""
        try:
            with self.control.backend() as backend:
                yield backend
        except RuntimeError as error:
            raise self.program.error(self._messages, error) from None

    def add_facts(self, facts: Iterable[Predicate]) -> None:
        with self.backend() as backend:
            for fact in facts:
                backend.add_rule([backend.add_atom(fact.raw)])

    def ground(
        self, clock: Clock | None, part: str = "base", arguments: Sequence[Symbol] = ()
    ) -> list[str]:
        """Ground one part and return clingo's warnings. With no clock it cannot be abandoned."""

        def work() -> None:
            self.control.ground([(part, arguments)])

        started = time.perf_counter()
        try:
            if clock:
                clock.check()
                clock.watch(work)
            else:
                work()
        except RuntimeError as error:
            raise self.program.error(self._messages, error) from None
        except MemoryError:
            raise PuzzleError("the rules ran out of memory while grounding") from None
        self.seconds += time.perf_counter() - started
        warnings = [self.program.message(text) for text in self._messages]
        self._messages.clear()
        return warnings

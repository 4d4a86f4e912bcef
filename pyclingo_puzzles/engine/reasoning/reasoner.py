"""What a solving path asks of the engine: deductions, and proof that the rules bear them out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from ...board import Choice
from ...puzzle import Cell
from ...rulebook.techniques import Repertoire, Technique, load, repertoire
from ..job import Job
from ..solving.solver import Solver
from .deducing import Deducer, Group, Listing, listed

if TYPE_CHECKING:
    from .propagation import Propagator

_PROOF_BUDGET = 2000  # conflicts


class Groups:
    """The sets of entries that the standing techniques list, and which of them hold each entry."""

    def __init__(self, groups: Iterable[Group]) -> None:
        self.all = sorted(groups, key=lambda group: group.entries)
        self.needing: dict[Choice, list[int]] = defaultdict(list)
        self.excluding: dict[Choice, list[int]] = defaultdict(list)
        for number, group in enumerate(self.all):
            for entry in group.entries:
                (self.excluding if group.exclusive else self.needing)[entry].append(number)
        self.sizes = [len(group.entries) for group in self.all]


@lru_cache(maxsize=8)
def _groups(listings: tuple[Listing, ...]) -> Groups:
    return Groups(group for listing in listings for group in listed(listing))


class Reasoner:
    def __init__(self, job: Job, solver: Solver, externals: Mapping[Any, int]) -> None:
        """`externals` has the switch of each given, unless givens are assumptions."""
        self._job, self._solver = job, solver
        self._externals = {x.cell: on for x, on in externals.items() if not isinstance(x, int)}
        self.deducer = Deducer(job, solver)
        self.repertoire: Repertoire = repertoire(
            load(job.library, job.program.sources), job.program
        )
        self._memo = solver.memo.setdefault(("reasoner", self.repertoire), {})
        self._proved: dict[tuple[int, ...], bool] = solver.memo.setdefault("proved", {})

    @cached_property
    def groups(self) -> Groups:
        light = (t for t in self.repertoire.techniques if t.is_standing)
        standing: list[Technique] = list(filter(self.deducer.applies, light))
        if "groups" not in self._memo or any(self._job.program.given in t.reads for t in standing):
            self._memo["groups"] = _groups(tuple(map(self.deducer.listing, standing)))
        groups: Groups = self._memo["groups"]
        return groups

    def proves(
        self,
        cited: Iterable[Cell],
        premises: Iterable[tuple[Choice, bool]],
        conclusions: Iterable[tuple[Choice, bool]],
    ) -> bool | None:
        """Whether these follow from those and the cited givens alone. None if that is too hard."""
        solver, literal = self._solver, self._solver.literal
        known = [literal(entry) if holds else -literal(entry) for entry, holds in premises]
        known += filter(None, map(self._externals.get, cited))
        for entry, holds in conclusions:
            question = (*known, -literal(entry) if holds else literal(entry))
            if (proved := self._proved.get(question)) is None:
                found = solver.search(list(question), 1, self._job.clock, _PROOF_BUDGET)
                if not found.models and not found.exhausted:
                    self._job.clock.check()
                    return None
                proved = not found.models
                if len(question) <= 2:  # few enough to remember for the next puzzle
                    self._proved[question] = proved
            if not proved:
                return False
        return True

    @cached_property
    def propagator(self) -> "Propagator":
        """It lives as long as the solver does, and is warm whenever that is."""
        from .propagation import Propagator

        if "propagator" not in self._memo:
            groups = self.groups
            unspoken = {
                entry: {k for k in numbers if not groups.all[k].technique.weight}
                for entry, numbers in groups.excluding.items()
            }
            self._memo["propagator"] = Propagator(
                self._job,
                bool(self._externals),
                self.repertoire.basics,
                lambda a, b: a in unspoken and not unspoken[a].isdisjoint(unspoken.get(b, ())),
            )
        propagator: Propagator = self._memo["propagator"]
        propagator.restart(self._job)
        return propagator

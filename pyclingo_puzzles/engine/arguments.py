"""Refute a value with as few named constraints as can be.

It is unit propagation in which each literal carries every least set of ideas that forces it. Sets
are taken smallest first, so the outcome does not depend on the order of cells or clauses.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from .ideas import FREE, Label

Reduced = tuple[int, Sequence[int], Label]
"""A clause's index, its literals that are still open, and the ideas behind it."""


class Prober:
    def __init__(self, clauses: Iterable[Reduced], charge: Callable[[int, Label], Label]) -> None:
        """`charge` adds what it costs to conclude a literal from a clause that is no idea's."""
        self._charge = charge
        self._pairs: dict[int, list[tuple[int, int, Label]]] = defaultdict(list)
        self._longer: dict[int, list[Reduced]] = defaultdict(list)
        """Literal -> the clauses that lose a literal when it comes true."""
        for clause in clauses:
            index, literals, label = clause
            if len(literals) == 2:
                self._pairs[-literals[0]].append((literals[1], index, label))
                self._pairs[-literals[1]].append((literals[0], index, label))
            else:
                for literal in literals:
                    self._longer[-literal].append(clause)

    def refute(
        self, start: int, most: int, counts: Callable[[Label], bool]
    ) -> tuple[Label, int, dict[int, int | None]] | None:
        """The fewest ideas that refute `start`, the clause that fails, and each literal's cause."""
        labels: dict[int, dict[Label, int]] = {}
        waiting: list[list[tuple[int, int, Label]]] = [[] for _ in range(most + 1)]
        waiting[0].append((start, -1, FREE))
        hits: dict[int, int] = {}
        failures: list[tuple[Label, int]] = []
        pairs, longer, charge = self._pairs, self._longer, self._charge
        for size, queue in enumerate(waiting):
            for literal, cause, label in queue:
                known = labels.get(literal)
                if known is None:
                    labels[literal] = {label: cause}
                elif label in known or any(other < label for other in known):
                    continue
                else:
                    known[label] = cause
                if -literal in labels:
                    failures += ((label | other, cause) for other in labels[-literal])
                for implied, index, extra in pairs.get(literal, ()):
                    more = (
                        label | extra if extra else label if implied < 0 else charge(implied, label)
                    )
                    if len(more) <= most:
                        waiting[len(more)].append((implied, index, more))
                for index, literals, extra in longer.get(literal, ()):
                    count = hits[index] = hits.get(index, 0) + (known is None)
                    if count + 1 < len(literals) or len(first := label | extra) > most:
                        continue
                    for target in literals:
                        if (-target in labels and count < len(literals)) or (
                            target == -literal and count > 1
                        ):
                            continue
                        ways = {first}
                        for x in literals:
                            if x != target and x != -literal:
                                ways = {
                                    c for a in ways for b in labels[-x] if len(c := a | b) <= most
                                }
                        for way in ways:
                            more = way if extra or target < 0 else charge(target, way)
                            if len(more) <= most:
                                waiting[len(more)].append((target, index, more))
            if found := [x for x in failures if len(x[0]) <= size]:
                if not (found := [x for x in found if counts(x[0])]):
                    return None
                best, failed = min(found, key=lambda x: (len(x[0]), sorted(x[0])))
                causes = {
                    literal: next(
                        None if cause < 0 else cause for x, cause in ways.items() if x <= best
                    )
                    for literal, ways in labels.items()
                    if any(x <= best for x in ways)
                }
                return best, failed, causes
        return None

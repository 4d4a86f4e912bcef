"""Refute a value with as few named constraints as can be.

It is unit propagation in which each literal carries every least set of ideas that forces it. Sets
are taken smallest first, so the outcome does not depend on the order of cells or clauses.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from .ideas import FREE, Label

Reduced = tuple[int, Sequence[int], Label]
"""A clause's index, its literals that are still open, and the ideas behind it."""


Pairs = dict[int, list[tuple[int, int, Label]]]
"""Literal -> each literal that it implies, with the clause's index and the ideas behind it."""


class Prober:
    """What is left of the clauses in one position."""

    def __init__(
        self, pairs: Pairs, clauses: Iterable[Reduced], charge: Callable[[int, Label], Label]
    ) -> None:
        """`charge` adds what it costs to conclude a literal from a clause that is no idea's."""
        self._charge, self._pairs = charge, defaultdict(list, pairs)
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

    def cheapest(self, start: int, most: int, counts: Callable[[Label], bool]) -> Label | None:
        """The fewest ideas that refute `start`, if `most` are enough and such a set `counts`."""
        labels: dict[int, list[Label]] = {}
        waiting: list[list[tuple[int, Label]]] = [[] for _ in range(most + 1)]
        waiting[0].append((start, FREE))
        hits: dict[int, int] = {}
        pairs, longer, charge, refuted = self._pairs, self._longer, self._charge, False
        for queue in waiting:
            for literal, label in queue:
                if not literal:  # a contradiction
                    if counts(label):
                        return label
                    refuted = True
                    continue
                known = labels.get(literal)
                if known is None:
                    labels[literal] = [label]
                elif any(other <= label for other in known):
                    continue
                else:
                    known.append(label)
                if -literal in labels:
                    clashes = [label | other for other in labels[-literal]]
                    if label in clashes and counts(label):
                        return label
                    for clash in clashes:
                        if len(clash) <= most:
                            waiting[len(clash)].append((0, clash))
                for implied, _, extra in pairs.get(literal, ()):
                    if not extra and implied < 0:
                        if labels.get(implied) != [FREE]:
                            queue.append((implied, label))
                    elif len(more := label | extra if extra else charge(implied, label)) <= most:
                        waiting[len(more)].append((implied, more))
                for index, literals, extra in longer.get(literal, ()):
                    count = hits[index] = hits.get(index, 0) + (known is None)
                    if count + 1 < len(literals) or len(first := label | extra) > most:
                        continue
                    for target in literals:
                        if count < len(literals) and -target in labels:
                            continue
                        ways = {first}
                        for x in literals:
                            if x != target and x != -literal and labels[-x] != [FREE]:
                                ways = {
                                    c for a in ways for b in labels[-x] if len(c := a | b) <= most
                                }
                        for way in ways:
                            more = way if extra or target < 0 else charge(target, way)
                            if len(more) <= most:
                                waiting[len(more)].append((target, more))
            if refuted:
                break
        return None

    def follow(
        self, start: int, most: int = 1 << 30, only: Label | None = None
    ) -> tuple[int | None, dict[int, int | None]]:
        """Plain propagation, through at most `most` literals or under `only` some ideas.

        Gives the clause that fails, if one does, and the cause of each literal on the way.
        """
        true: dict[int, int | None] = {start: None}
        queue, hits, pairs, longer = [start], dict[int, int](), self._pairs, self._longer

        def allowed(free: int, extra: Label, only: Label) -> bool:
            return extra <= only and bool(extra or free < 0 or self._charge(free, only) == only)

        for literal in queue:
            for free, index, extra in pairs.get(literal, ()):
                if free not in true and (only is None or allowed(free, extra, only)):
                    if -free in true:
                        return index, true
                    true[free] = index
                    queue.append(free)
            for index, literals, extra in longer.get(literal, ()):
                count = hits[index] = hits.get(index, 1) + 1
                if count >= len(literals):
                    free = next((x for x in literals if -x not in true), 0)
                    if free not in true and (only is None or allowed(free or -1, extra, only)):
                        if not free:
                            return index, true
                        true[free] = index
                        queue.append(free)
            if len(queue) > most:
                break
        return None, true

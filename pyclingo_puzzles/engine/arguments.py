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

    def trace(self, start: int, label: Label) -> tuple[int, dict[int, int | None]]:
        """The clause that fails under just these ideas, and the cause of each literal on the way."""
        true: dict[int, int | None] = {start: None}
        queue = [start]
        for literal in queue:
            pairs = ((k, (x, -literal), extra) for x, k, extra in self._pairs.get(literal, ()))
            for index, literals, extra in (*pairs, *self._longer.get(literal, ())):
                left = [x for x in literals if -x not in true]
                if extra <= label and not left:
                    return index, true
                if extra <= label and len(left) == 1 and (free := left[0]) not in true:
                    if extra or free < 0 or self._charge(free, label) == label:
                        true[free] = index
                        queue.append(free)
        raise AssertionError("these ideas refute nothing")

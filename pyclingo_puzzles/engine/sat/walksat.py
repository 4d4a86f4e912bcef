"""WalkSAT (Selman, Kautz and Cohen): flip variables of false clauses until none is left."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from ..clock import Clock

Clause = Sequence[int]


def _simplified(clauses: Sequence[Clause]) -> tuple[list[Clause], set[int]] | None:
    """Settle the unit clauses first: local search handles them badly. None if they clash."""
    left = [set(clause) for clause in clauses]
    holding = defaultdict(list)
    for clause in left:
        for literal in clause:
            holding[literal].append(clause)
    queue = [literal for clause in left if len(clause) == 1 for literal in clause]
    true: set[int] = set()
    for literal in queue:
        if -literal in true:
            return None
        if literal not in true:
            true.add(literal)
            for clause in holding[-literal]:
                clause.remove(-literal)
                if not clause:
                    return None
                if len(clause) == 1:
                    queue.extend(clause)
    open_ = (c for c in left if true.isdisjoint(c) and not any(-x in c for x in c))
    return list(dict.fromkeys(tuple(sorted(clause)) for clause in open_)), true


def walksat(
    clauses: Sequence[Clause], seed: int, noise: float, flips: int, restarts: int, clock: Clock
) -> tuple[list[int] | None, int]:
    """The true variables of a model, or None; and how many flips were made."""
    if not (simple := _simplified(clauses)):
        return None, 0
    clauses, fixed = simple
    random, made = Random(seed), 0
    holding: dict[int, list[int]] = defaultdict(list)
    for index, clause in enumerate(clauses):
        for literal in clause:
            holding[literal].append(index)
    variables = sorted({abs(literal) for literal in holding})
    for _ in range(restarts + 1):
        true = {v if random.random() < 0.5 else -v for v in variables}
        counts = [len(true.intersection(clause)) for clause in clauses]
        # Where one literal is true, the sum of the true ones is that literal.
        sums = [sum(x for x in clause if x in true) for clause in clauses]
        breaks = dict.fromkeys((sign * v for v in variables for sign in (1, -1)), 0)
        for count, literal in zip(counts, sums):
            if count == 1:
                breaks[-literal] += 1
        false = [index for index, count in enumerate(counts) if not count]
        place = {index: at for at, index in enumerate(false)}
        for flip in range(flips):
            if not false or (flip % 256 == 0 and clock.expired):
                break
            clause = clauses[false[int(random.random() * len(false))]]
            least = min(map(breaks.__getitem__, clause))
            greedy = least == 0 or random.random() >= noise
            literal = random.choice([x for x in clause if breaks[x] == least] if greedy else clause)
            true.remove(-literal)
            true.add(literal)
            made += 1
            for index in holding[literal]:
                if counts[index] == 0:
                    at, last = place.pop(index), false.pop()
                    if last != index:
                        false[at], place[last] = last, at
                    breaks[-literal] += 1
                elif counts[index] == 1:
                    breaks[-sums[index]] -= 1
                counts[index] += 1
                sums[index] += literal
            for index in holding[-literal]:
                counts[index] -= 1
                sums[index] += literal
                if counts[index] == 0:
                    place[index] = len(false)
                    false.append(index)
                    breaks[literal] -= 1
                elif counts[index] == 1:
                    breaks[-sums[index]] += 1
        if not false:
            return [x for x in (*true, *fixed) if x > 0], made
        if clock.expired:
            break
    return None, made

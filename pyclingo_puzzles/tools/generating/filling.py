"""Choose a solution, then take givens away for as long as it stays the only one."""

from collections.abc import Callable
from random import Random

from ...engine import Job, Session
from ...engine.session import NO_BUDGET
from ...puzzle import Cell, Entry, Grid, cells, entries, filled, givens
from ...results import GRADES
from ..grade import Rating, rate
from ..walking.path import heaviest_in, path
from .attempt import Attempt, Made, Miss

Orbit = tuple[Entry, ...]
"""Givens that the symmetry keeps or drops together."""

SYMMETRIES: dict[str, list[Callable[[int, int, int], Cell]]] = {  # n is the side plus 1
    "none": [],
    "rotate180": [lambda r, c, n: (n - r, n - c)],
    "rotate90": [lambda r, c, n: (c, n - r)],
    "mirror": [lambda r, c, n: (r, n - c)],
    "flip": [lambda r, c, n: (n - r, c)],
    "diagonal": [lambda r, c, n: (c, r)],
    "full": [lambda r, c, n: (c, n - r), lambda r, c, n: (c, r)],
}
MINIMAL_SIDE, EFFORT = 12, 100  # above this side, each removal gets this many conflicts
_FROM_EFFORT = 3000  # a setter's layout can make one removal take minutes
_SWAPS, _SOLUTIONS_TRIED = 25, 6


def orbits(side: int, symmetry: str) -> list[list[Cell]]:
    found: dict[Cell, list[Cell]] = {}
    for cell in cells((side, side)):
        orbit = [cell]
        for r, c in orbit:
            moved = (move(r, c, side + 1) for move in SYMMETRIES[symmetry])
            orbit += [x for x in dict.fromkeys(moved) if x not in orbit]
        found.setdefault(min(orbit), sorted(orbit))
    return list(found.values())


class _Setter:
    """Asks only questions whose answer does not depend on what the solver has seen before."""

    def __init__(
        self, job: Job, attempt: Attempt, live: Session | None, warm: bool = False
    ) -> None:
        self.job, self.attempt, self.live = job, attempt, live
        self.random = Random(attempt.seed)
        self.fixed = givens(job.puzzle.grid)
        self.side = len(job.puzzle.grid)
        self.effort = attempt.effort or (EFFORT if self.side > MINIMAL_SIDE else None)
        self.warm = warm
        """Whether the solver has served other attempts, so that only its yes and no can be used."""
        if attempt.keeping and not warm:
            self.effort = self.effort or _FROM_EFFORT
        self.searching = bool(live) and self.side <= MINIMAL_SIDE and not attempt.effort
        """Whether to try more than one way of choosing the givens."""
        self.undecided = False
        """Whether some given was kept only because the effort ran out."""

    def grid(self, chosen: list[Orbit]) -> Grid:
        return filled(self.job.puzzle.grid, (entry for orbit in chosen for entry in orbit))

    def solutions(self, added: list[Entry], limit: int) -> list[Grid]:
        if not self.live:  # the rules read the givens, so each set is a new program
            with self.job.workbench.open(self.job.on(filled(self.job.puzzle.grid, added))) as live:
                return live.settle(limit)
        return self.live.settle(limit, added)

    def build_up(self) -> tuple[Grid, list[Entry]] | None:
        """Add random givens that leave a solution, until only one is left."""
        added: list[Entry] = []
        found = self.solutions(added, 2)
        empty = [entry.cell for entry in entries(self.job.puzzle.grid) if not entry.value]
        if len(found) < 2:
            return (found[0], added) if found else None
        for r, c in self.random.sample(empty, len(empty)):
            # Looking for a second solution is wasted while the grid is far too empty for one only.
            early = self.live and not self.fixed and len(added) < len(empty) * 0.35
            for value in self.random.sample(range(1, self.side + 1), self.side):
                trial = [*added, Entry((r, c), value)]
                if early and found[0][r - 1][c - 1] == value:
                    added = trial
                    break
                if following := self.solutions(trial, 1 if early else 2):
                    added, found = trial, following
                    if len(found) == 1 and not early:
                        return found[0], added
                    break
        return (found[0], added) if len(self.solutions(added, 2)) == 1 else None

    def draw(self) -> tuple[Grid, list[Entry]] | None:
        """A solution from a solver that is new for this attempt, and so follows its seed."""
        assert self.live
        # A few random digits first: the solver's own taste would favour some grids.
        spots = self.random.sample(cells(self.job.puzzle.size), self.side // 2)
        nudges = [Entry(cell, self.random.randint(1, self.side)) for cell in spots]
        while True:
            found, _ = self.live.solutions(1, nudges, 500 * self.side if nudges else NO_BUDGET)
            self.job.clock.check()
            if found:
                return found[0], givens(found[0])
            if not nudges:
                return None
            nudges = nudges[: len(nudges) // 2]

    def is_spare(self, orbit: Orbit, rest: list[Entry], solution: Grid) -> bool:
        if not self.live:
            return self.solutions(rest, 2) == [solution]
        for entry in orbit:  # a new solution would have to differ in one of these
            if not (refuted := self.live.refute(rest, [entry], self.effort)):
                self.undecided |= refuted is None
                return False
        return True

    def count(self, chosen: list[Orbit]) -> int:
        return len(self.fixed) + sum(map(len, chosen))

    def thin(self, chosen: list[Orbit], solution: Grid) -> list[Orbit]:
        kept = chosen
        for orbit in chosen:
            rest = [other for other in kept if other is not orbit]
            if self.count(rest) >= (self.attempt.givens or 0) and self.is_spare(
                orbit, [entry for other in rest for entry in other], solution
            ):
                kept = rest
        # If the rules read the givens, a removal can make an earlier given spare.
        return kept if self.live or kept is chosen else self.thin(kept, solution)

    def choose(self) -> tuple[Grid, list[Orbit], list[Orbit]] | None:
        """A solution, givens that fix it, and all the orbits that there are."""
        if not (start := self.build_up() if self.warm or not self.live else self.draw()):
            return None
        (solution, added), grid = start, self.job.puzzle.grid
        every = [
            tuple(Entry((r, c), solution[r - 1][c - 1]) for r, c in orbit if not grid[r - 1][c - 1])
            for orbit in orbits(self.side, self.attempt.symmetry)
        ]
        every = [orbit for orbit in self.random.sample(every, len(every)) if orbit]
        used = set(added)
        target = self.attempt.givens
        chosen = self.thin([o for o in every if target or not used.isdisjoint(o)], solution)
        # To go below a minimal set, put a few givens back and thin in a new order.
        swaps = (
            _SWAPS if target or (self.warm and self.attempt.keeping) else 3 * self.attempt.keeping
        )
        for _ in range(swaps * self.searching):
            spare = [orbit for orbit in every if orbit not in chosen]
            if not chosen or not spare or self.count(chosen) == target:
                break
            extra = self.random.sample(spare, min(2, len(spare)))
            other = self.thin(self.random.sample(chosen, len(chosen)) + extra, solution)
            chosen = min(other, chosen, key=self.count)
        return solution, chosen, every

    def single_addition(self) -> tuple[Grid, list[Orbit]] | None:
        options = [
            Entry(x, v)
            for x, given in entries(self.job.puzzle.grid)
            if not given
            for v in range(1, self.side + 1)
        ]
        assert self.live
        seen = set[Entry]()
        for entry in self.random.sample(options, len(options)):
            if entry not in seen:
                found, exhausted = self.live.solutions(2, [entry], self.effort)
                self.job.clock.check()
                if exhausted and len(found) == 1:
                    return found[0], [(entry,)]
                if len(found) == 2:  # what two solutions share cannot single one out
                    seen.update(set(entries(found[0])).intersection(entries(found[1])))
        return None

    @property
    def heaviest(self) -> float:
        return heaviest_in(self.attempt.grade)

    def rate(self, chosen: list[Orbit]) -> Rating:
        return rate(self.job.on(self.grid(chosen)), self.heaviest)

    def ease(self, chosen: list[Orbit], every: list[Orbit]) -> list[Orbit]:
        """Add a given wherever the grade's techniques stick; drop some if that went too far."""
        added: list[Orbit] = []
        with path(self.job.on(self.grid(chosen)), logged=False) as position:
            while position.candidates:
                if not position.advance(self.heaviest):
                    left = position.candidates
                    added.append(next(o for o in every if any(e.cell in left for e in o)))
                    position.enter(added[-1])
        grade = self.rate(chosen + added).grade
        for orbit in added[:_SWAPS]:
            if grade == self.attempt.grade:
                break
            rest = [other for other in added if other is not orbit]
            if not (rating := self.rate(chosen + rest)).open:
                added, grade = rest, rating.grade
        return chosen + added

    def make(self) -> Made | Miss:
        attempt = self.attempt
        fewest = attempt.keeping and not attempt.givens and self.searching
        tries = [self.choose() for _ in range(_SOLUTIONS_TRIED if fewest else 1)]
        if not (made := [found for found in tries if found]):
            if self.solutions([], 1):
                return Miss("no set of givens that the rules allow made it unique")
            start = "with these givens" if self.fixed else "to the empty grid"
            hint = "; start from some givens with --from" * (not self.live)
            what = "rules and clues" if self.job.puzzle.clues else "rules"
            return Miss(f"the {what} allow no solution {start}{hint}", final=True)
        solution, chosen, every = min(made, key=lambda found: self.count(found[1]))
        if (
            fewest
            and 1 < len(chosen) <= 2 + self.warm
            and attempt.symmetry == "none"
            and not attempt.grade
        ):
            solution, chosen = self.single_addition() or (solution, chosen)
        if attempt.givens is not None and self.count(chosen) != attempt.givens:
            return Miss(f"none stayed unique with as few as {attempt.givens} givens")
        plain = not (self.fixed or attempt.givens) and attempt.symmetry == "none"
        minimal, facts = plain and not self.undecided, {}
        if attempt.grade:
            # Minimal plain grids come in every grade; the others are nearly all expert.
            eased = chosen
            if not (self.warm and plain) and not attempt.givens and attempt.grade != GRADES[-1]:
                eased = self.ease(chosen, every)
            chosen, minimal = eased, minimal and eased == chosen
            rating = self.rate(chosen)
            if rating.grade != attempt.grade:
                return Miss(f"none was {attempt.grade}")
            facts = {"grade": rating.grade, "score": rating.score}
        added = [entry for orbit in chosen for entry in orbit]
        # With an effort budget, each removal was proved to keep the solution the only one.
        if not (self.effort and self.live) and self.solutions(added, 2) != [solution]:
            return Miss("no set of givens that the rules allow made it unique")
        return Made(self.grid(chosen), solution, {"minimal": minimal, **facts})


def make(job: Job, attempt: Attempt) -> Made | Miss:
    puzzle, bench, side = job.puzzle, job.workbench, len(job.puzzle.grid)
    if not bench.assumes_givens(job):
        return _Setter(job, attempt, None).make()
    if side <= 9 and not (puzzle.rules or puzzle.clues or puzzle.regions or attempt.effort):
        with bench.open(job, probing=True, learning=False) as live:
            return _Setter(job, attempt, live, warm=True).make()
    seed = Random(attempt.seed).getrandbits(31)
    return _Setter(job, attempt, bench.seeded(job, seed, learning=side <= MINIMAL_SIDE)).make()

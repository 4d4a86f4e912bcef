"""Choose a shading, number it, then renumber wherever a second solution differs."""

from functools import cache
from random import Random

from ...engine import Job, Session, Workbench
from ...engine.solving.session import NO_BUDGET, STEERED
from ...puzzle import Entry, Grid, PuzzleError, cell_name, cells, differences, entries, givens
from ..check import check
from ..grade import Rating, rate
from ..walking.path import heaviest_in
from .attempt import Attempt, Made, Miss
from .numbering import Numbering, fewest_numbers

_ROUNDS, _COLOURINGS, _TWEAKS = 60, 20, 40


def require_usable(job: Job, shading: Grid) -> None:
    """Refuse a shading that breaks the rules, or that no numbers could make the only solution."""
    result = check(job.puzzle, shading, encodings=job.library)
    if result.violations:
        raise PuzzleError(f"the shading is illegal: {result.violations[0].message}")
    with job.workbench.open(job) as live:
        for other in live.settle(2, givens(shading)):
            if extra := differences(shading, other.grid):
                raise PuzzleError(
                    f"the shading is not maximal: {cell_name(extra[0])} could be shaded too, "
                    "whatever the numbers, so it can never be the only solution"
                )


def _shading(job: Job, random: Random) -> Grid | None:
    """Shade cells in random order wherever the rules still allow, which leaves no room for more."""
    live = Session.fresh(job, STEERED)
    live.prefer(((cell, 1), random.randint(1, 30_000)) for cell in cells(job.puzzle.size))
    return next((found.grid for found in live.settle(1, budget=NO_BUDGET)), None)


class _Setter:
    def __init__(self, job: Job, shading: Grid, random: Random) -> None:
        self.job, self.shading, self.random = job, shading, random
        self.workbench = Workbench()  # its own, so that no other work can sway the solver

    def solutions(self, numbers: Numbering) -> list[Grid]:
        with self.workbench.open(self.job.on_grid(numbers.grid())) as live:
            return [found.grid for found in live.settle(2, budget=NO_BUDGET)]

    def repair(self, numbers: Numbering) -> bool:
        for _ in range(_ROUNDS + len(numbers.shaded) // 4):
            found = self.solutions(numbers)
            if found == [self.shading]:
                return True
            changed = {x for other in found for x in differences(self.shading, other)}
            loose = [cell for cell in numbers.shaded if cell in changed]
            if self.shading not in found and self.job.puzzle.rules:
                # Some numbers keep the shading from being a solution, under a user's rule.
                with self.job.workbench.switchboard(self.job.on_grid(numbers.grid())) as board:
                    blamed = board.conflict(entries(self.shading))
                if choices := [x.cell for x in blamed if isinstance(x, Entry)]:
                    loose = [self.random.choice(choices)]
            if not loose:
                return False
            for cell in loose:
                numbers.renumber(cell, changed)
        return False

    def tune(self, numbers: Numbering, grade: str) -> Rating | None:
        """Renumber towards a grade: easier where the path sticks, harder where it starts."""
        best, saved = Rating(0, None, []), dict(numbers.number)
        heaviest = heaviest_in(grade)
        rated = cache(lambda grid: rate(self.job.on_grid(grid), heaviest))  # small grids recur
        for _ in range(_TWEAKS):
            rating = rated(numbers.grid())
            if rating.grade == grade:
                return rating
            if rating.open:
                stuck = set(rating.open)
                loose = [cell for cell in numbers.shaded if cell in stuck]
                tweaks = self.random.sample(loose, min(len(loose), 1 + len(loose) // 4))
            else:
                if rating.score >= best.score:
                    best, saved = rating, dict(numbers.number)
                elif not self.job.puzzle.rules:  # then only shaded cells have changed
                    numbers.number = dict(saved)
                # What a player finds first is what makes it easy.
                early = [cell for cell in best.settled if cell in numbers.shaded]
                early = early[: 2 + 3 * len(early) // 4]
                stuck, tweaks = set(), self.random.sample(early, (1 + len(early)) // 2)
            for cell in tweaks:
                numbers.renumber(cell, stuck)
            if not tweaks or not self.repair(numbers):
                break
        return None


def make(job: Job, attempt: Attempt) -> Made | Miss:
    random = Random(attempt.seed)
    if not (shading := attempt.shading or _shading(job, random)):
        return Miss("the rules allow no shading", final=True)
    setter, longer = _Setter(job, shading, random), max(job.puzzle.size)
    least = fewest_numbers(shading) if attempt.fewest_numbers else longer
    for largest in range(least, longer + 1):
        for _ in range(_COLOURINGS if attempt.fewest_numbers else 1):
            numbers = Numbering(shading, largest, random)
            if not setter.repair(numbers):
                continue
            answer = job.board.answer(givens(shading))
            made = Made(job.on_grid(numbers.grid()).puzzle, answer)
            if attempt.grade:
                if not (len(numbers.shaded) and (rating := setter.tune(numbers, attempt.grade))):
                    return Miss(f"none was {attempt.grade}")
                made = Made(
                    job.on_grid(numbers.grid()).puzzle,
                    answer,
                    {"grade": rating.grade, "score": rating.score},
                )
            if attempt.fewest_numbers:
                made.facts |= {
                    "numbers": largest,
                    "numbers_lower_bound": least,
                    "optimal": largest == least,
                }
            return made
    return Miss("no numbering made the shading the only solution")

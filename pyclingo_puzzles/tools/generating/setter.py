"""What every attempt shares: its random choices, and the last steps to a proved puzzle."""

from dataclasses import replace
from random import Random

from ...board import Answer
from ...engine import Job, random_options
from ...engine.solving.switches import Switchboard
from ...puzzle import Entry, givens
from ..grade import rate
from ..walking.path import heaviest_in
from .attempt import Attempt, Made, Miss
from .draft import Draft, Orbit, is_given
from .symmetry import Symmetry
from .thinning import Thinner

GRADED_EFFORT = {
    "easy": 2,
    "medium": 8,
    "hard": 20,
}  # conflicts; what needs more is too hard anyway
AMBIGUOUS = Miss("no set of givens or clues that the rules allow made it unique")
_SHAKES = 10


class Setter:
    def __init__(self, job: Job, attempt: Attempt) -> None:
        self.job, self.attempt, self.random = job, attempt, Random(attempt.seed)
        self.symmetry = Symmetry(attempt.symmetry, job.puzzle.size)

    def shuffled(self, orbits: list[Orbit]) -> list[Orbit]:
        return self.random.sample(orbits, len(orbits))

    def givens_of(self, solution: Answer) -> list[Orbit]:
        grid = self.job.puzzle.grid
        hidden = {x: v for x, v in givens(solution.grid) if not grid[x[0] - 1][x[1] - 1]}
        orbits = ([Entry(x, hidden[x]) for x in o if x in hidden] for o in self.symmetry.orbits())
        return self.shuffled([tuple(orbit) for orbit in orbits if orbit])

    def thinner(
        self, draft: Draft, effort: int | None, board: Switchboard | None = None
    ) -> Thinner:
        if not board:
            every = replace(self.job, puzzle=draft.puzzle(draft.hints))
            clues = not all(map(is_given, draft.hints))
            board = Switchboard.fresh(every, clues, random_options(self.random.getrandbits(31)))
        thinner = Thinner(self.job, draft, board, self.random, self.attempt.effort or effort)
        thinner.fewest_givens = self.attempt.givens or 0
        return thinner

    def no_solution(self, hint: str = "") -> Miss:
        puzzle = self.job.puzzle
        start = "with these givens" if givens(puzzle.grid) else "to the empty grid"
        what = "rules and clues" if puzzle.clues else "rules"
        return Miss(f"the {what} allow no solution {start}{hint}", final=True)

    def finish(self, thinner: Thinner, thinnest: list[Orbit], proved: bool = False) -> Made | Miss:
        """`proved` says that the thinning was itself a proof, where a new one could take long."""
        job, attempt, chosen = self.job, self.attempt, thinnest
        if attempt.givens is not None and thinner.givens(chosen) != attempt.givens:
            return Miss(f"none stayed unique with as few as {attempt.givens} givens")
        facts: dict[str, object] = {}
        if attempt.grade:
            chosen = thinner.steer(thinnest, attempt.grade, may_shake=not attempt.keeping)
            rating = rate(job.on(thinner.draft.puzzle(chosen)), heaviest_in(attempt.grade))
            if rating.grade != attempt.grade:
                return Miss(f"none was {attempt.grade}")
            facts = {"grade": rating.grade, "score": rating.score}
        if job.kind.has_givens:
            plain = not (givens(job.puzzle.grid) or attempt.givens) and attempt.symmetry == "none"
            facts["minimal"] = plain and not thinner.undecided and chosen == thinnest
        puzzle, solution = thinner.draft.puzzle(chosen), thinner.draft.solution
        if not proved:
            with job.workbench.open(replace(job, puzzle=puzzle)) as live:
                if live.settle(2) != [solution]:
                    return AMBIGUOUS
        return Made(puzzle, solution, facts)

"""One generator for every kind and rule: pick a solution, state what is true of it, thin that."""

from dataclasses import replace
from random import Random

from ...engine import Job
from ...engine.switches import Switchboard
from ...puzzle import Entry, Grid, cells, filled, givens
from ...results import GRADES
from .attempt import Attempt, Made, Miss
from .draft import Draft, Orbit, is_given
from .drawing import built_up, drawn, single_addition
from .recipe import PIECES, RUNS, Recipe
from .symmetry import Symmetry
from .thinning import Thinner

MINIMAL_SIDE, EFFORT = 12, 100  # above this side, each removal gets this many conflicts
_FROM_EFFORT, _CLUE_EFFORT = 3000, 300  # a layout of clues can make one removal take minutes
_GRADED_EFFORT = {"easy": 2, "medium": 8, "hard": 20}  # what needs more is too hard anyway
_LARGEST_PIECE = {"easy": 3, "medium": 4}
_SWAPS, _SOLUTIONS_TRIED, _SHAKES = 25, 6, 10
_AMBIGUOUS = Miss("no set of givens or clues that the rules allow made it unique")


class _Setter:
    def __init__(self, job: Job, attempt: Attempt) -> None:
        self.job, self.attempt, self.random = job, attempt, Random(attempt.seed)
        self.symmetry = Symmetry(attempt.symmetry, job.puzzle.size)
        self.is_small = max(job.puzzle.size) <= MINIMAL_SIDE

    def _givens_of(self, solution: Grid) -> list[Orbit]:
        grid = self.job.puzzle.grid
        hidden = {x: v for x, v in givens(solution) if not grid[x[0] - 1][x[1] - 1]}
        orbits = (
            [Entry(x, hidden[x]) for x in orbit if x in hidden] for orbit in self.symmetry.orbits()
        )
        return self._shuffled([tuple(orbit) for orbit in orbits if orbit])

    def _shuffled(self, orbits: list[Orbit]) -> list[Orbit]:
        return self.random.sample(orbits, len(orbits))

    def _thinner(
        self, draft: Draft, effort: int | None, board: Switchboard | None = None
    ) -> Thinner:
        attempt = self.attempt
        if not board:
            every = replace(self.job, puzzle=draft.puzzle(draft.hints))
            clues = not all(map(is_given, draft.hints))
            board = self.job.workbench.seeded(every, self.random.getrandbits(31), True, clues)
        thinner = Thinner(self.job, draft, board, self.random, attempt.effort or effort)
        thinner.fewest_givens = attempt.givens or 0
        return thinner

    def _no_solution(self, hint: str = "") -> Miss:
        puzzle = self.job.puzzle
        start = "with these givens" if givens(puzzle.grid) else "to the empty grid"
        what = "rules and clues" if puzzle.clues else "rules"
        return Miss(f"the {what} allow no solution {start}{hint}", final=True)

    def with_givens(self, board: Switchboard | None, warm: bool = False) -> Made | Miss:
        """`board` is None if the rules say more of the givens than that they are kept."""
        job, attempt = self.job, self.attempt
        live = board and board.only(board.switches)
        searching = bool(live) and self.is_small and not attempt.effort
        fewest = attempt.keeping and not attempt.givens and searching
        effort = None if self.is_small else EFFORT
        if not warm:
            graded = _GRADED_EFFORT.get(attempt.grade or "") if not attempt.givens else None
            effort = graded or effort or (_FROM_EFFORT if attempt.keeping else None)

        def solutions(added: list[Entry], limit: int) -> list[Grid]:
            if live:
                return live.settle(limit, added)
            with job.workbench.open(job.on(filled(job.puzzle.grid, added))) as other:
                return other.settle(limit)

        tries: list[tuple[Thinner, list[Orbit]]] = []
        for _ in range(_SOLUTIONS_TRIED if fewest else 1):
            values = job.kind.values(job.puzzle.size) or (live or job.workbench.alone(job)).values
            start = (
                drawn(live, self.random)
                if live and not warm
                else built_up(job, solutions, values, self.random)
            )
            if not start:
                return (
                    _AMBIGUOUS
                    if solutions([], 1)
                    else self._no_solution("; start from some givens with --from" * (not live))
                )
            every, used = self._givens_of(start[0]), set(start[1])
            thinner = self._thinner(Draft(job.puzzle, start[0], (), tuple(every)), effort, board)
            chosen = thinner.thin([x for x in every if attempt.givens or not used.isdisjoint(x)])
            swaps = _SWAPS if attempt.givens or (warm and attempt.keeping) else 3 * attempt.keeping
            for _ in range(swaps * searching):  # to go below a minimal set
                if not chosen or thinner.givens(chosen) == attempt.givens:
                    break
                chosen = min(thinner.shaken(chosen), chosen, key=thinner.givens)
            tries.append((thinner, chosen))
        thinner, chosen = min(tries, key=lambda found: found[0].givens(found[1]))
        plain = attempt.symmetry == "none" and not attempt.grade
        few = fewest and plain and 1 < len(chosen) <= 2 + warm
        if live and few and (single := single_addition(live, self.random, effort)):
            draft = Draft(job.puzzle, single[0], (), (tuple(single[1]),))
            thinner, chosen = self._thinner(draft, effort, board), list(draft.hints)
        return self._finish(thinner, chosen, warm)

    def with_clues(self, recipe: Recipe) -> Made | Miss:
        from .designing import Designer

        job, attempt, grade = self.job, self.attempt, self.attempt.grade
        designer = Designer(job, recipe, self.symmetry, self.random)
        if not (draft := designer.start(_LARGEST_PIECE.get(grade or "", 99))):
            return (
                self._no_solution()
                if designer.is_impossible
                else Miss("no layout had a solution that its clues were true of")
            )
        # A grid that is divided up gets no givens, unless asked for or nothing else helps.
        framed = bool(recipe.of(PIECES, RUNS))
        settled = False
        if framed or not job.kind.fills:
            draft, settled = designer.settle(draft)
            if settled and grade and grade != GRADES[-1]:
                draft, settled = designer.ease(draft, grade)
            if not settled and not (job.kind.fills and attempt.keeping):
                return Miss(f"none was {grade}") if grade else _AMBIGUOUS
        if settled and grade and not (draft.hints or attempt.keeping or attempt.givens):
            draft, rating = designer.steer(draft, grade)
            if rating.grade != grade:
                return Miss(f"none was {grade}")
        hints = list(draft.hints)
        if recipe.of(PIECES) and attempt.clues and (attempt.keeping or hints):
            hints += self._pieces(draft)  # here the pieces are clues like any other
            draft = replace(draft, frame=())
        hints = self._shuffled(hints)
        if job.kind.fills and (attempt.givens or not settled):
            hints = self._givens_of(draft.solution) + hints  # givens go first, so that few stay
        draft = replace(draft, hints=tuple(hints))
        if not (hints or grade):
            return Made(
                draft.puzzle([]), draft.solution, {"minimal": True} if job.kind.fills else {}
            )
        large = len(cells(job.puzzle.size)) > 49
        effort = _GRADED_EFFORT.get(grade if grade and large else "", _CLUE_EFFORT)
        thinner = self._thinner(draft, effort)
        return self._finish(thinner, thinner.thin(hints))

    def _pieces(self, draft: Draft) -> list[Orbit]:
        at = {frozenset(clue.cells): clue for clue in draft.frame}
        images = (sorted(self.symmetry.images(clue.cells), key=min) for clue in draft.frame)
        return list(
            dict.fromkeys(
                tuple(at[k] for x in group if (k := frozenset(x)) in at) for group in images
            )
        )

    def _finish(self, thinner: Thinner, thinnest: list[Orbit], warm: bool = False) -> Made | Miss:
        job, attempt, chosen = self.job, self.attempt, thinnest
        if attempt.givens is not None and thinner.givens(chosen) != attempt.givens:
            return Miss(f"none stayed unique with as few as {attempt.givens} givens")
        facts: dict[str, object] = {}
        if attempt.grade:
            for _ in range(_SHAKES if warm else 1):  # cheaper than a new attempt
                chosen, rating = thinner.steer(thinnest, attempt.grade, from_below=not warm)
                if rating.grade == attempt.grade or attempt.keeping or attempt.givens:
                    break
                thinnest = thinner.shaken(thinner.shaken(thinnest)) if warm else thinnest
            if rating.grade != attempt.grade:
                return Miss(f"none was {attempt.grade}")
            facts = {"grade": rating.grade, "score": rating.score}
        if job.kind.fills:
            plain = not (givens(job.puzzle.grid) or attempt.givens) and attempt.symmetry == "none"
            facts["minimal"] = plain and not thinner.undecided and chosen == thinnest
        puzzle, solution = thinner.draft.puzzle(chosen), thinner.draft.solution
        # Where givens are assumptions, each removal was a proof, and a new one could take long.
        if not (
            thinner.effort
            and not thinner.draft.frame
            and all(map(is_given, thinner.draft.hints))
            and job.workbench.assumes_givens(job)
        ):
            with job.workbench.open(replace(job, puzzle=puzzle)) as live:
                if live.settle(2) != [solution]:
                    return _AMBIGUOUS
        return Made(puzzle, solution, facts)


def make(job: Job, attempt: Attempt) -> Made | Miss:
    puzzle, bench, setter = job.puzzle, job.workbench, _Setter(job, attempt)
    if any(attempt.recipe):
        return setter.with_clues(attempt.recipe)
    if not bench.assumes_givens(job):
        return setter.with_givens(None)
    classic = job.program.is_shipped and not (puzzle.rules or puzzle.clues or puzzle.regions)
    if classic and max(puzzle.size) <= 9 and not attempt.effort:
        with bench.switchboard(job, learning=False) as board:
            return setter.with_givens(board, warm=True)
    seed = setter.random.getrandbits(31)
    return setter.with_givens(bench.seeded(job, seed, setter.is_small, clues=False))

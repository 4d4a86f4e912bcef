"""An attempt at a puzzle that needs only givens."""

from ...board import Answer
from ...engine import Session, are_assumptions, random_options
from ...engine.solving.session import FORGETFUL
from ...engine.solving.switches import Switchboard
from ...puzzle import Entry, filled
from .attempt import Made, Miss
from .draft import Draft, Orbit
from .drawing import built_up, drawn, single_addition
from .setter import AMBIGUOUS, GRADED_EFFORT, Setter
from .thinning import Thinner

MINIMAL_SIDE, EFFORT = 12, 100  # above this side, each removal gets this many conflicts
_FROM_EFFORT = 3000  # a setter's layout can make one removal take minutes
_SWAPS, _SOLUTIONS_TRIED = 25, 6


class _Filler:
    def __init__(self, setter: Setter, board: Switchboard | None, warm: bool = False) -> None:
        """`board` is None if the rules say more of the givens than that they are kept.

        A `warm` one has served other attempts, so that only its yes and no can be used.
        """
        self.setter, self.board, self.warm = setter, board, warm
        self.live = board and board.only(board.switches)
        attempt, small = setter.attempt, max(setter.job.puzzle.size) <= MINIMAL_SIDE
        self.searching = bool(board) and small and not attempt.effort
        """Whether to try more than one way of choosing the givens."""
        self.effort = None if small else EFFORT
        if not warm:
            graded = None if attempt.givens else GRADED_EFFORT.get(attempt.grade or "")
            self.effort = graded or self.effort or (_FROM_EFFORT if attempt.keeping else None)

    def solutions(self, added: list[Entry], limit: int) -> list[Answer]:
        if self.live:
            return self.live.settle(limit, added)
        job = self.setter.job
        with job.workbench.open(job.on_grid(filled(job.puzzle.grid, added))) as other:
            return other.settle(limit)

    def choose(self) -> tuple[Thinner, list[Orbit]] | None:
        """Few givens that single out a random solution."""
        setter, live = self.setter, self.live
        job, attempt = setter.job, setter.attempt
        if live and not self.warm:
            start = drawn(live, setter.random)
        else:
            values = job.kind.digits(job.puzzle.size) or (live or Session.fresh(job)).values()
            start = built_up(job, self.solutions, values, setter.random)
        if not start:
            return None
        every, used = setter.givens_of(start[0]), set(start[1])
        draft = Draft(job.puzzle, solution=start[0], hints=tuple(every))
        thinner = setter.thinner(draft, self.effort, self.board)
        chosen = thinner.thin([x for x in every if attempt.givens or not used.isdisjoint(x)])
        swaps = _SWAPS if attempt.givens or (self.warm and attempt.keeping) else 3 * attempt.keeping
        for _ in range(swaps * self.searching):  # to go below a minimal set
            if not chosen or thinner.givens(chosen) == attempt.givens:
                break
            chosen = min(thinner.shaken(chosen), chosen, key=thinner.givens)
        return thinner, chosen

    def make(self) -> Made | Miss:
        setter, live, attempt = self.setter, self.live, self.setter.attempt
        fewest = attempt.keeping and not attempt.givens and self.searching
        tries = [
            found for _ in range(_SOLUTIONS_TRIED if fewest else 1) if (found := self.choose())
        ]
        if not tries:
            hint = "; start from some givens with --from" * (not live)
            return AMBIGUOUS if self.solutions([], 1) else setter.no_solution(hint)
        thinner, chosen = min(tries, key=lambda found: found[0].givens(found[1]))
        plain = attempt.symmetry == "none" and not attempt.grade
        few = fewest and plain and 1 < len(chosen) <= 2 + self.warm
        if live and few and (single := single_addition(live, setter.random, self.effort)):
            draft = Draft(setter.job.puzzle, solution=single[0], hints=(tuple(single[1]),))
            thinner, chosen = setter.thinner(draft, self.effort, self.board), list(draft.hints)
        return setter.finish(thinner, chosen, proved=bool(live and thinner.effort))


def make(setter: Setter) -> Made | Miss:
    job = setter.job
    puzzle, bench, side = job.puzzle, job.workbench, max(job.puzzle.size)
    if not are_assumptions(job):
        return _Filler(setter, None).make()
    is_plain = job.kind.is_square and not (puzzle.rules or puzzle.clues or puzzle.regions)
    if is_plain and side <= 9 and not setter.attempt.effort:
        with bench.switchboard(job, learning=False) as board:
            return _Filler(setter, board, warm=True).make()
    options = random_options(setter.random.getrandbits(31))
    options += FORGETFUL if side > MINIMAL_SIDE else []
    return _Filler(setter, Switchboard.fresh(job, False, options)).make()

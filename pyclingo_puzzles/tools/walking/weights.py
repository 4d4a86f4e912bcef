"""How hard a deduction from the rules feels. docs/grades.md says how these were fitted."""

from math import exp, log2, pow, sqrt

from ...engine.reasoning.arguing import Argument

SUPPOSE, CASES, SEARCH = 4.0, 4.5, 5.0
BY_IDEAS = {1: "constraint", 2: "two-constraints", 3: "three-constraints", 4: "four-constraints"}

# One constraint forces it at once.
MARK, DIGIT, LAST_DIGIT, CANDIDATE = 1.1, 1.3, 1.4, 1.7
PASSED_OVER = 1.9
"""For a rule that has techniques of its own, which get their turn first."""

# Each way to satisfy one idea is tried.
TRYING_MARKS, TRYING_DIGITS, MANY_SETS = 1.5, 1.7, 2.8
_OPEN_MARK, _OPEN_DIGIT, _DOUBLED_SETS = 0.04, 0.06, 0.15

# An entry is supposed.
_PENCIL_MARKS, _ROUND, _IDEA, _CUT = 0.75, 0.25, 0.4, 0.6
DEEPEST = 3
"""Rounds of placements, beyond which an argument is a `suppose`."""


def trying(open_slots: int, is_mark: bool) -> float:
    return _OPEN_MARK * max(0, open_slots - 4) if is_mark else _OPEN_DIGIT * max(0, open_slots - 3)


def combining(sets: int) -> float:
    """For a clue that this many sets of digits fit, going by its placed digits alone."""
    return _DOUBLED_SETS * log2(max(1, sets))


def arguing(argument: Argument, is_mark: bool) -> float:
    if argument.rounds > DEEPEST:
        return SUPPOSE
    weight = MARK + _ROUND * argument.depth + _IDEA * max(0, len(argument.ideas) - 1)
    weight += _CUT if argument.is_cut else 0
    return min(SUPPOSE, weight if is_mark else weight + _PENCIL_MARKS)


def looking(weight: float) -> float:
    """How long it takes to find a deduction of this weight, if it is the only one."""
    return min(exp(6 * (weight - 1)), 16 * sqrt(weight))


def work(moves: int, chances: float, unsettled: int) -> float:
    """That of one round. `chances` adds up 1 / `looking` over all deductions that were there."""
    return moves * (pow(unsettled / 50, 1.7) / chances + 0.02)

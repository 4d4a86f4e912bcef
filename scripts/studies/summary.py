"""Statistics and tables that the reports share."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from bench.tables import NONE, number, table

from .plan import Plan
from .rows import Row, cost, distinct, measured, where

SIGNIFICANT = 0.05


def change(new: float, old: float) -> str:
    return f"{new / old - 1:+.0%}" if old else NONE


def p_value(p: float) -> str:
    return f"**{p:.2g}**" if p < SIGNIFICANT else f"{p:.2g}"


def share_solved(rows: list[Row]) -> str:
    ran = measured(rows)
    if not ran:
        return rows[0]["outcome"] if rows else NONE
    solved, skipped = len(where(ran, outcome="solved")), len(rows) - len(ran)
    return f"{solved / len(ran):.1%} of {len(ran)}" + f", {skipped} not run" * bool(skipped)


def mean_time(rows: list[Row]) -> str:
    """Milliseconds. If some failed it is a lower bound, and says how many were solved."""
    if not (ran := measured(rows)):
        return share_solved(rows)
    mean, solved = number(1000 * fmean(map(cost, ran))), len(where(ran, outcome="solved"))
    return mean if solved == len(ran) else f"> {mean} ({solved}/{len(ran)})"


def times_by_side(rows: list[Row]) -> str:
    sides = distinct(rows, "side")
    lines = [
        [name, *(mean_time(where(rows, contender=name, side=side)) for side in sides)]
        for name in distinct(rows, "contender")
    ]
    return table(["Mean ms at side", *map(str, sides)], lines)


def what_ran(plan: Plan, rows: list[Row]) -> Iterator[str]:
    counts = (
        f"{side} ({len(distinct(where(rows, side=side), 'index'))})"
        for side in distinct(rows, "side")
    )
    outcomes = Counter(row["outcome"] for row in rows)
    yield (
        f"Sides run, with their numbers of puzzles: {', '.join(counts)}. Seed {plan.seed}; limit "
        f"{rows[0]['limit']:g} s; {plan.jobs} at once. Times include grounding or building the "
        "model afresh. A failed run counts as the limit, so a mean with one is a lower bound, "
        "shown with > and the number solved. Rows: "
        + ", ".join(f"{n:,} {what}" for what, n in outcomes.items())
        + "."
        + " A contender that solves none of one size is not run on larger ones."
        * ("not run" in outcomes)
    )
    if wrong := distinct(where(rows, outcome="wrong"), "contender"):
        yield f"**Wrong answers** came from: {', '.join(wrong)}."

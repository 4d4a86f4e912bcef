"""Redundant constraints: what each does to each model of Hitori's connectivity."""

from collections.abc import Iterator
from statistics import fmean

from bench.tables import table
from scipy.stats import wilcoxon

from . import plots
from .plan import Contender, Plan, Scale
from .rows import Row, cost, distinct, measured, where
from .runner import run
from .summary import change, p_value, share_solved, times_by_side, what_ran

SCALES = {
    "quick": Scale({5: 3, 6: 3}, 5),
    "default": Scale({5: 40, 10: 40, 15: 20, 20: 20, 25: 20}, 2),
    "published": Scale(dict.fromkeys(range(5, 26), 40), 10),
}
MODELS = "reach", "distance", "lazy"
CONSTRAINTS = "white_neighbors", "unique_cell", "sandwich", "pair_isolation", "corners"
_WHITE, _BOTH = "lazy + white_neighbors", "lazy + white_neighbors + unique_cell"


def _contenders(plan: Plan) -> Iterator[tuple[Contender, str | None]]:
    """Each with the name of the one that it is compared with."""
    for model in MODELS:
        for on in (), *zip(CONSTRAINTS), CONSTRAINTS[:2]:
            options = {"connectivity": model, "const": {x: int(x in on) for x in CONSTRAINTS}}
            base = " + ".join([model, *on[:-1]]) if on else None
            yield Contender(" + ".join([model, *on]), options), base
        for entrant in plan.entrants:
            options = {"connectivity": model, **entrant.options}
            yield Contender(f"{model} + {entrant.name}", options), model


def _compare(rows: list[Row], name: str, base: str | None) -> list[object]:
    """Pairs, change in mean time, and p. A pair that both failed says nothing, and is left out."""
    old = {(row["side"], row["index"]): row for row in measured(where(rows, contender=base))}
    pairs = [
        (cost(row), cost(other))
        for row in measured(where(rows, contender=name))
        if (other := old.get((row["side"], row["index"])))
        and "solved" in (row["outcome"], other["outcome"])
    ]
    if not pairs:
        return [None] * 3
    after, before = zip(*pairs)
    return [
        len(pairs),
        change(fmean(after), fmean(before)),
        p_value(wilcoxon(after, before).pvalue),
    ]


def study(plan: Plan) -> Iterator[str]:
    entries = list(_contenders(plan))
    rows = run(plan, "redundant", [c for c, _ in entries], plan.hitori(plan.scale.counts))
    yield from what_ran(plan, rows)

    with plots.panels(plan.out / "redundant.png", MODELS, "side", "mean ms") as axes:
        for panel, model in zip(axes, MODELS):
            names = [name for name in distinct(rows, "contender") if name.startswith(model)]
            for place, name in enumerate(names):
                label = name.removeprefix(model).strip() or "alone"
                plots.time_line(panel, where(rows, contender=name), label, place)
    yield "![Mean time by side](redundant.png)"

    yield (
        "The change in mean time is from the same contender without its last constraint, over the "
        "puzzles that both ran and at least one solved. p is Wilcoxon's signed-rank test, "
        "two-sided, bold below 0.05, with no correction for the number of tests. Every contender "
        "looks for a second solution, but with unique_cell that search proves nothing."
    )
    lines = [
        [c.name, share_solved(where(rows, contender=c.name)), *_compare(rows, c.name, base)]
        for c, base in entries
    ]
    yield table(("Contender", "Solved", "Pairs", "Change in time", "p"), lines)
    yield times_by_side(rows)

    largest = max(plan.scale.counts)
    at_largest = _compare(where(rows, side=largest), _BOTH, _WHITE)[1]
    findings = [
        ("Solved by lazy alone", "36.9%", share_solved(where(rows, contender="lazy"))),
        ("With white neighbors", "100%", share_solved(where(rows, contender=_WHITE))),
        ("Unique cell on top, change in time", "-16%", _compare(rows, _BOTH, _WHITE)[1]),
        ("The same at the largest side", "-93% at 25", at_largest and f"{at_largest} at {largest}"),
    ]
    yield table(("Finding", "Published, for Pumpkin", "Here, for clingo"), findings)

"""What makes a Hitori slow: its duplicates, its shaded cells and its size."""

from collections.abc import Iterator
from itertools import combinations, product
from statistics import fmean

import numpy as np
from bench.tables import NONE, table
from bench.timing import flat, task_of
from peers.task import twins
from scipy.stats import mannwhitneyu

import pyclingo_puzzles as pz

from . import plots
from .plan import Contender, Plan, Scale
from .rows import Row, cost, distinct, measured, where
from .runner import run
from .summary import change, p_value, share_solved, times_by_side, what_ran

SCALES = {
    "quick": Scale({6: 12}, 5),
    "default": Scale({20: 1000}, 2),
    "published": Scale({20: 1000}, 60),
}
FEATURES = "adjacent_duplicates", "non_adjacent_duplicates", "shaded_cells"
_REACH = Contender("reach", {"connectivity": "reach"})
_LAZY = Contender("lazy", {"connectivity": "lazy", "const": {"white_neighbors": 1}})
_DISTANCE = Contender("distance", {"connectivity": "distance"})
_LONG = 20  # seconds, since distance must be ground for its size to be known


def features(puzzle: pz.Puzzle) -> Row:
    """A duplicate is a pair of equal numbers in one line."""
    task = task_of(puzzle)
    gaps = [b - a for group in twins(task) for a, b in combinations(group, 2)]
    adjacent = sum(gap in (1, task.columns) for gap in gaps)
    return dict(zip(FEATURES, (adjacent, len(gaps) - adjacent, sum(flat(puzzle.solution or ())))))


def split(rows: list[Row], feature: str) -> list[list[Row]]:
    """Low, medium and high: below the first quartile, between the two, and above the third."""
    if not rows:
        return [[], [], []]
    first, third = np.quantile([row[feature] for row in rows], [0.25, 0.75], method="nearest")
    places = [int(row[feature] >= first) + int(row[feature] > third) for row in rows]
    return [[row for row, at in zip(rows, places) if at == place] for place in range(3)]


def _times(rows: list[Row]) -> list[float]:
    return [1000 * cost(row) for row in rows]


def _sizes(rows: list[Row]) -> list[float]:
    return [row["rules"] for row in rows if row["rules"] is not None]


def _versus(group: list[float], medium: list[float]) -> str:
    if not group or not medium:
        return NONE
    p = mannwhitneyu(group, medium).pvalue if len({*group, *medium}) > 1 else 1
    return f"{fmean(group) / fmean(medium) - 1:+.1%}, p {p_value(p)}"


def _by_feature(plan: Plan, rows: list[Row]) -> Iterator[str]:
    names, lines = distinct(rows, "contender"), []
    titles = [feature.replace("_", " ") for feature in FEATURES]
    with plots.panels(plan.out / "slowness.png", titles, "", "ms: median and quartiles") as axes:
        for (place, name), (panel, feature) in product(enumerate(names), zip(axes, FEATURES)):
            low, medium, high = groups = split(measured(where(rows, contender=name)), feature)
            tests = [_versus(f(x), f(medium)) for f in (_times, _sizes) for x in (low, high)]
            lines.append([name, panel.get_title(), "/".join(str(len(x)) for x in groups), *tests])
            if at := [x for x, group in enumerate(groups) if group]:
                q1, q2, q3 = np.array(
                    [np.percentile(_times(groups[x]), [25, 50, 75]) for x in at]
                ).T
                panel.errorbar(
                    at, q2, [q2 - q1, q3 - q2], capsize=3, label=name, **plots.style(place)
                )
            panel.set_xticks(range(3), ["low", "medium", "high"])
    yield "![Time by feature](slowness.png)"
    yield (
        "A duplicate is a pair of equal numbers in a line. Low and high lie outside the quartiles; "
        "each is compared with medium by its mean, and by Mann-Whitney U, two-sided, bold below "
        "0.05. Size is the number of ground rules. Lazy has white neighbors on. Solved: "
        + "; ".join(f"{name} {share_solved(where(rows, contender=name))}" for name in names)
        + "."
    )
    head = (
        "Model",
        "Feature",
        "Low/medium/high",
        "Time, low",
        "Time, high",
        "Size, low",
        "Size, high",
    )
    yield table(head, lines)


def _mean_size(rows: list[Row], name: str, side: int) -> float | None:
    sizes = _sizes(where(rows, contender=name, side=side))
    return fmean(sizes) if sizes else None


def _by_size(plan: Plan, rows: list[Row]) -> Iterator[str]:
    names, sides = distinct(rows, "contender"), distinct(rows, "side")
    sizes = {name: [_mean_size(rows, name, side) for side in sides] for name in names}
    with plots.panels(plan.out / "growth.png", ["mean ms", "ground rules"], "side", "") as axes:
        for place, name in enumerate(names):
            plots.time_line(axes[0], where(rows, contender=name), name, place)
            axes[1].plot(sides, np.array(sizes[name], float), **plots.style(place))
    yield "![Time and size by side](growth.png)"
    yield times_by_side(rows)
    yield table(["Ground rules at side", *map(str, sides)], [[n, *sizes[n]] for n in names])


def study(plan: Plan) -> Iterator[str]:
    side, limit = max(plan.scale.counts), plan.scale.limit
    count = plan.scale.counts[side]
    everyone = [_REACH, _LAZY, _DISTANCE, *plan.entrants]
    split_on = [c for c in everyone if c is not _DISTANCE or side <= 10 or limit >= _LONG]
    rows = run(plan, "slowness", split_on, plan.hitori({side: count}), describe=features)
    yield from what_ran(plan, rows)
    if _DISTANCE not in split_on:
        yield f"Distance is too slow at this side to enter without `--limit {_LONG}` or more."
    yield from _by_feature(plan, rows)

    counts = dict.fromkeys(range(5, side + 6, 5), max(1, count // 500))
    growth = run(plan, "growth", everyone, plan.hitori(counts), max(limit, _LONG), cut_off=False)
    yield "## Growth with size"
    yield from what_ran(plan, growth)
    yield from _by_size(plan, growth)

    _, medium, high = split(measured(where(rows, contender="lazy")), "non_adjacent_duplicates")
    sizes = {at: [_mean_size(growth, name, at) for name in ("distance", "lazy")] for at in counts}
    larger = [f"{change(a, b)} at side {at}" for at, (a, b) in sizes.items() if a and b]
    findings = [
        (
            "Lazy's time with many non-adjacent duplicates",
            "-47%",
            _versus(*map(_times, (high, medium))),
        ),
        ("Distance's size over lazy's", "+80% at side 25", larger[-1] if larger else None),
    ]
    yield "## Beside the published figures"
    yield table(("Finding", "Published", "Here"), findings)

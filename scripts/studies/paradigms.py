"""Paradigms: Hitori by ASP, CP, SAT, SMT, integer programming, Prolog and backtracking."""

from collections.abc import Iterator
from math import inf
from statistics import fmean

import peers
from bench.tables import table

from . import plots
from .plan import Contender, Plan, Scale
from .rows import Row, cost, distinct, measured, where
from .runner import run
from .summary import mean_time, share_solved, times_by_side, what_ran

_SIDES = range(5, 51, 5)
SCALES = {
    "quick": Scale({5: 2, 8: 2}, 5),
    "default": Scale(dict.fromkeys(_SIDES, 20), 3),
    "published": Scale(dict.fromkeys(_SIDES, 50), 60),
}
_OURS = "clingo (ours)"


def profile(rows: list[Row]) -> dict[str, list[float]]:
    """Dolan and Moré's ratios: a contender's time over the best on each puzzle, or inf."""
    best: dict[tuple[int, int], float] = {}
    for row in where(rows, outcome="solved"):
        key = row["side"], row["index"]
        best[key] = min(best.get(key, inf), row["seconds"])
    return {
        name: sorted(
            row["seconds"] / best[row["side"], row["index"]] if row["outcome"] == "solved" else inf
            for row in where(rows, contender=name)
        )
        for name in distinct(measured(rows), "contender")
    }


def _plot(plan: Plan, rows: list[Row], ratios: dict[str, list[float]]) -> None:
    with plots.panels(plan.out / "paradigms.png", [""], "side", "mean ms") as (panel,):
        for place, name in enumerate(ratios):
            plots.time_line(panel, where(rows, contender=name), name, place)
    end = 2 * max((x for each in ratios.values() for x in each if x < inf), default=1)
    labels = "time over the fastest, at most", "share of puzzles"
    with plots.panels(plan.out / "profile.png", [""], *labels) as (panel,):
        panel.set(xscale="log", yscale="linear", xlim=(1, end), ylim=(0, 1.02))
        for place, (name, each) in enumerate(ratios.items()):
            steps = [1, *(x for x in each if x < inf), end]
            shares = [sum(x <= step for x in each) / len(each) for step in steps]
            panel.step(steps, shares, where="post", label=name, color=f"C{place}")


def study(plan: Plan) -> Iterator[str]:
    rivals = {name: peer for name, peer in peers.PEERS.items() if peer.hitori}
    contenders = [Contender(_OURS), *(Contender(p.label, solver=n) for n, p in rivals.items())]
    rows = run(plan, "paradigms", [*contenders, *plan.entrants], plan.hitori(plan.scale.counts))
    yield from what_ran(plan, rows)
    yield (
        "Each solves a puzzle and proves it unique. CaDiCaL, Pumpkin, CP-SAT, Z3 and HiGHS share "
        "one model, with white-neighbor clauses and lazy cuts. Prolog and backtracking check for "
        "islands as they shade. Ours grounds anew for each puzzle here; in a batch it does less."
    )
    yield from filter(None, map(peers.absence, rivals))
    ratios = profile(rows)
    _plot(plan, rows, ratios)
    yield "![Mean time by side](paradigms.png)"
    yield times_by_side(rows)

    def rank(name: str) -> tuple[int, float]:
        own = where(rows, contender=name)
        return -len(where(own, outcome="solved")), fmean(map(cost, own))

    order = sorted(ratios, key=rank)
    yield "![Performance profile](profile.png)"
    lines = [
        [name, share_solved(where(rows, contender=name))]
        + [f"{fmean(x <= most for x in ratios[name]):.0%}" for most in (1, 2, 10, 100)]
        for name in order
    ]
    yield table(("Contender", "Solved", "Fastest", "Within 2x", "10x", "100x"), lines)

    largest = max(plan.scale.counts)
    pumpkin = mean_time(where(rows, contender="Pumpkin", side=largest))
    findings = [
        ("Order, by puzzles solved and then mean time", "ASP, Pumpkin", ", ".join(order)),
        ("Pumpkin's mean ms", "3,300 at side 50", f"{pumpkin} at side {largest}"),
    ]
    yield table(("Finding", "Published", "Here"), findings)

"""Markdown tables, and the figures that go in them."""

from collections.abc import Iterable, Sequence
from statistics import median

NONE = "–"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def cell(value: object) -> str:
    if value is None:
        return NONE
    return number(value) if isinstance(value, float) else str(value)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(cell, line)) + " |" for line in lines)


def spread(values: Sequence[float]) -> str:
    """The median, with the least and the most."""
    middle = number(median(values))
    return f"{middle} ({number(min(values))}–{number(max(values))})" if values[1:] else middle


def judged(values: Sequence[float], target: float | None, at_least: bool = False) -> list[object]:
    """Three cells: the figure, its target, and whether the median meets it."""
    if target is None:
        return [spread(values), None, None]
    met = median(values) >= target if at_least else median(values) <= target
    return [
        spread(values),
        f"{'≥' if at_least else '≤'} {target:g}",
        "met" if met else "**missed**",
    ]


def ratios(tops: Iterable[float], bottoms: Iterable[float]) -> list[float]:
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def milliseconds(seconds: Iterable[float]) -> float:
    return 1000 * median(seconds)

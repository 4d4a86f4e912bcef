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


def ratios(tops: Iterable[float], bottoms: Iterable[float]) -> list[float]:
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def milliseconds(seconds: Iterable[float]) -> float:
    return 1000 * median(seconds)


def beside(ours: Sequence[float], theirs: Sequence[float]) -> list[object]:
    """From the seconds of each repeat, two cells: the peer's ms, and our time over its time."""
    return [milliseconds(theirs), spread(ratios(ours, theirs))] if theirs else [None, None]

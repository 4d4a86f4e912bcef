"""Small plots in one style."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .rows import Row, cost, distinct, measured, where

_MARKERS = "osD^vP<X>*"


@contextmanager
def panels(path: Path, titles: Sequence[str], x: str, y: str) -> Iterator[list[Axes]]:
    """Plots side by side on one logarithmic scale, with one legend."""
    figure = Figure((max(4.5, 2.7 * len(titles)) + 2, 3.4), layout="constrained")
    axes = list(figure.subplots(1, len(titles), sharey=True, squeeze=False)[0])
    for panel, title in zip(axes, titles):
        panel.set(title=title, xlabel=x, yscale="log")
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        panel.grid(alpha=0.25)
    axes[0].set_ylabel(y)
    yield axes
    legend = {
        label: handle for panel in axes for handle, label in zip(*panel.get_legend_handles_labels())
    }
    if legend:
        figure.legend(legend.values(), legend, loc="outside right upper", fontsize=8, frameon=False)
    figure.savefig(path, dpi=100)


def style(place: int) -> dict[str, object]:
    return {"color": f"C{place}", "marker": _MARKERS[place % len(_MARKERS)], "markersize": 4}


def time_line(
    panel: Axes, rows: list[Row], label: str, place: int, x: str = "side", y: str = "seconds"
) -> None:
    """Mean milliseconds. A ring marks a point that time-outs make a lower bound."""
    ran = measured(rows)
    groups = {at: where(ran, **{x: at}) for at in distinct(ran, x)}
    means = {at: 1000 * fmean(cost(row, y) for row in group) for at, group in groups.items()}
    if means:
        panel.plot(list(means), list(means.values()), label=label, linewidth=1.2, **style(place))
    if bounds := [at for at in groups if distinct(groups[at], "outcome") != ["solved"]]:
        ring = {"facecolors": "none", "edgecolors": "black", "linewidths": 0.6}
        panel.scatter(bounds, [means[at] for at in bounds], 70, label="some timed out", **ring)

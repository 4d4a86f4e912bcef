"""The sentences of a solving path that no technique file supplies."""

from collections import defaultdict

from ..engine import Job
from ..engine.propagation import Refutation
from ..puzzle import Cell, Entry, cell_name, joined
from ..results import Violation


def _value(job: Job, value: int) -> str:
    return str(value) if job.kind.fills else ("unshaded", "shaded")[value]


def _is(job: Job, entry: Entry) -> str:
    return f"{cell_name(entry.cell)} is {_value(job, entry.value)}"


def conclusion(job: Job, placed: list[Entry], removed: list[Entry]) -> str:
    lost: dict[Cell, list[str]] = defaultdict(list)
    for cell, value in removed:
        lost[cell].append(_value(job, value))
    said: dict[str, list[str]] = defaultdict(list)
    for cell, value in placed:
        said[_value(job, value)].append(cell_name(cell))
    for cell, values in lost.items():
        said["not " + joined(values, "or")].append(cell_name(cell))
    return "; ".join(
        f"{joined(names)} {'are' if len(names) > 1 else 'is'} {what}"
        for what, names in said.items()
    )


def _failing(violation: Violation) -> str:
    own_words = not violation.message.startswith(violation.location)
    return violation.message if own_words else f"it breaks {violation.message}"


def by_constraint(
    job: Job, blamed: Violation | None, placed: list[Entry], removed: list[Entry]
) -> str:
    otherwise = _failing(blamed) if blamed else "the rules leave some cell without a value"
    return f"{conclusion(job, placed, removed)}, or else {otherwise}."


def by_supposing(job: Job, found: Refutation, placed: list[Entry], removed: list[Entry]) -> str:
    if isinstance(found.broken, Violation):
        end = _failing(found.broken)
    elif found.broken:
        end = f"no one value fits {cell_name(found.broken.cell)}"
    else:
        end = "the rules cannot be met"
    chain = "".join(f"{_is(job, entry)}, " for entry in found.following)
    return (
        f"Suppose {_is(job, found.supposed)}. Then {chain}{'and ' * bool(chain)}{end}: "
        f"a contradiction. So {conclusion(job, placed, removed)}."
    )


def by_search(job: Job, entry: Entry) -> str:
    return (
        "No short argument is left. A full search shows that every other choice for "
        f"{cell_name(entry.cell)} ends in a contradiction. So {_is(job, entry)}."
    )

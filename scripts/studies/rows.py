"""A study's raw rows: a CSV file that grows as they are measured, so that a study can resume."""

import csv
from pathlib import Path
from threading import Lock
from typing import Any

Row = dict[str, Any]
KEY = "contender", "side", "level", "index", "setup"
NUMBERS = (
    *("limit", "seconds", "grounding_seconds", "solving_seconds", "atoms", "rules"),
    *("choices", "conflicts", "lazy_rounds", "variables", "clauses", "flips"),
    *("adjacent_duplicates", "non_adjacent_duplicates", "shaded_cells"),
)
MEASURED = "solved", "timeout", "died", "wrong"
UNMEASURED = "not run", "absent"
_COLUMNS = *KEY, *NUMBERS, "outcome"  # the outcome comes last: a row that was cut short has none


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock()
        self._rows: dict[tuple[str, ...], Row] = {}
        if path.exists():
            with path.open(newline="", encoding="utf-8") as file:
                whole = (row for row in csv.DictReader(file) if row.get("outcome") in MEASURED)
                self._rows = {_key(row): _typed(row) for row in whole}
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, _COLUMNS)
            writer.writeheader()
            writer.writerows(self._rows.values())
        partial.replace(path)

    def find(self, row: Row) -> Row | None:
        return self._rows.get(_key(row))

    def add(self, row: Row) -> Row:
        kept = {name: row.get(name) for name in _COLUMNS}
        with self._lock, self.path.open("a", newline="", encoding="utf-8") as file:
            csv.DictWriter(file, _COLUMNS).writerow(kept)
        return kept


def _key(row: Row) -> tuple[str, ...]:
    return tuple(str(row[name]) for name in KEY)


def _typed(row: Row) -> Row:
    def number(text: str) -> float | None:
        return None if not text else int(text) if text.isdigit() else float(text)

    return row | {name: number(row[name]) for name in ("side", "level", "index", *NUMBERS)}


def where(rows: list[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[name] == value for name, value in wanted.items())]


def measured(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["outcome"] in MEASURED]


def distinct(rows: list[Row], name: str) -> list[Any]:
    return list(dict.fromkeys(row[name] for row in rows))


def cost(row: Row, name: str = "seconds") -> float:
    """A run that failed counts as the time limit, which is less than it would have taken."""
    return row[name] if row["outcome"] == "solved" else row["limit"]

"""Published puzzles in a user's folders: kinds/KIND.jsonl, boards/KIND.jsonl and solving times."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from peers.records import Record

import pyclingo_puzzles as pz

from .folders import FURTHER_KINDS, files
from .settings import Settings
from .timing import record_of

ABSENT = "No published puzzles: name a folder that holds kinds/KIND.jsonl or boards/KIND.jsonl."


class Published(NamedTuple):
    puzzle: pz.Puzzle
    record: Record
    """With the published answer."""


def _lines(path: Path) -> list[Record]:
    return [json.loads(x) for x in path.read_text(encoding="utf-8").splitlines() if x.strip()]


def _read(path: Path) -> Iterator[Published]:
    """A line has `text` and its answer, or is a record whose answer is in a file beside it."""
    answers = _lines(path)
    if all("text" in line for line in answers):
        puzzles = [pz.parse(line["text"]) for line in answers]
    else:
        puzzles = list(pz.load_all(path))
        if (beside := path.with_suffix(".answers.jsonl")).exists():
            answers = _lines(beside)
    for puzzle, answer in zip(puzzles, answers, strict=True):
        stated = {key: answer[key] for key in ("solution", "lines", "borders") if key in answer}
        yield Published(puzzle, record_of(puzzle) | stated)


def by_kind(settings: Settings) -> dict[str, list[Published]]:
    paths = [path for path in files(settings.folders) if path.suffix == ".jsonl"]
    found = {
        kind: [one for path in paths if path.stem == kind for one in _read(path)]
        for kind in FURTHER_KINDS
    }
    return {kind: found[kind] for kind in found if found[kind]}


def human_times(settings: Settings) -> Iterator[tuple[str, list[tuple[pz.Puzzle, float]]]]:
    """For each CSV file with the columns `puzzle` and `mean_seconds`, its name and rows."""
    for path in files(settings.folders):
        if path.suffix == ".csv":
            with path.open(encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file))
            if rows and {"puzzle", "mean_seconds"} <= rows[0].keys():
                rows = rows[: settings.scaled(len(rows), 10)]
                yield path.name, [(pz.parse(x["puzzle"]), float(x["mean_seconds"])) for x in rows]

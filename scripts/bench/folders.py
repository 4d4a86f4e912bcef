"""Sort the puzzles in a user's folders into sets that can be timed together."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from peers.task import CLUES, NEIGHBOR_RULES

import pyclingo_puzzles as pz

FURTHER_KINDS = (
    *("kuromasu", "nurikabe", "heyawake", "star-battle"),
    *("futoshiki", "calcudoku", "skyscrapers", "kakuro"),
)


class PuzzleSet(NamedTuple):
    group: str
    name: str
    puzzles: list[pz.Puzzle]


def read_sets(folders: list[Path]) -> list[PuzzleSet]:
    sets: dict[tuple[str, tuple[int, int], str], list[pz.Puzzle]] = {}
    for path in _files(folders):
        loaded = list(pz.load_all(path, keep_going=True))
        puzzles = [p for p in loaded if isinstance(p, pz.Puzzle)]
        if path.stem in NEIGHBOR_RULES:
            puzzles = [replace(p, rules=p.rules or (path.stem,)) for p in puzzles]
        usable = [(group, p) for p in puzzles if (group := _group(p))]
        if skipped := len(loaded) - len(usable):
            print(f"{path}: skipped {skipped}, unreadable or with no peer", file=sys.stderr)
        for group, p in usable:
            if group == "kinds":
                sets.setdefault((group, (0, 0), p.kind), []).append(p)
                continue
            # A file of many puzzles is a set. Files of one each are pooled.
            words = [path.stem] * (len(loaded) > 1 and group != "variants")
            words += [*p.rules, *sorted({clue.rule for clue in p.clues})]
            name = " ".join(dict.fromkeys([*words, "{}x{}".format(*p.size)]))
            sets.setdefault((group, p.size, name), []).append(p)
    return [PuzzleSet(key[0], key[2], sets[key]) for key in sorted(sets)]


def _files(folders: list[Path]) -> Iterator[Path]:
    for folder in folders:
        for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
            if path.is_file() and not path.name.endswith((".answers.jsonl", ".md")):
                yield path


def _group(puzzle: pz.Puzzle) -> str | None:
    if puzzle.kind not in ("hitori", "sudoku"):
        return "kinds" if puzzle.kind in FURTHER_KINDS and not puzzle.rules else None
    rules = {*puzzle.rules, *(clue.rule for clue in puzzle.clues)}
    odd_boxes = puzzle.box and puzzle.box != (3, 3)
    if puzzle.regions or puzzle.const or odd_boxes:
        return None
    if not rules or puzzle.kind == "hitori":
        return None if rules else puzzle.kind
    if rules <= NEIGHBOR_RULES.keys():
        return "neighbors"
    return "variants" if rules <= set(CLUES) else None

"""Sort the puzzles in a user's folders into sets that can be timed together."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from peers.task import NEIGHBOR_RULES

import pyclingo_puzzles as pz

FURTHER_KINDS = (
    *("kuromasu", "nurikabe", "heyawake", "star-battle"),
    *("futoshiki", "calcudoku", "skyscrapers", "kakuro"),
    *("slitherlink", "yajilin", "shikaku", "nonogram", "masyu", "hashi", "galaxies"),
    *("akari", "tents", "lits", "binairo", "suguru"),
)


class PuzzleSet(NamedTuple):
    group: str
    name: str
    puzzles: list[pz.Puzzle]


def read_sets(folders: list[Path]) -> list[PuzzleSet]:
    sets: dict[tuple[str, tuple[int, int], str], list[pz.Puzzle]] = {}
    for path in (path for path in files(folders) if path.stem not in FURTHER_KINDS):
        loaded = list(pz.load_all(path, keep_going=True))
        puzzles = [p for p in loaded if isinstance(p, pz.Puzzle)]
        if path.stem in NEIGHBOR_RULES:
            puzzles = [replace(p, rules=p.rules or (path.stem,)) for p in puzzles]
        usable = [(group, p) for p in puzzles if (group := _group(p, len(loaded) == 1))]
        if skipped := len(loaded) - len(usable):
            print(f"{path}: skipped {skipped}, unreadable or with no peer", file=sys.stderr)
        for group, p in usable:
            size, name = p.size, path.stem
            if group == "hard":
                size, name = (0, 0), path.parent.name
            elif group == "hitori":
                name = "{}x{}".format(*size)
            sets.setdefault((group, size, name), []).append(p)
    return [PuzzleSet(key[0], key[2], sets[key]) for key in sorted(sets)]


def files(folders: list[Path]) -> Iterator[Path]:
    for folder in folders:
        for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
            if path.is_file() and not path.name.endswith((".answers.jsonl", ".md")):
                yield path


def _group(puzzle: pz.Puzzle, is_alone: bool) -> str | None:
    """A Sudoku with a file to itself is taken to be a hard one."""
    if puzzle.kind == "sudoku" and (is_alone or puzzle.clues):
        return "hard"
    if puzzle.regions or puzzle.const or puzzle.box not in (None, (3, 3)):
        return None
    if puzzle.kind == "hitori":
        return None if puzzle.rules else "hitori"
    if puzzle.kind != "sudoku" or puzzle.size != (9, 9) or {*puzzle.rules} - {*NEIGHBOR_RULES}:
        return None
    return "neighbors" if puzzle.rules else "sudoku"

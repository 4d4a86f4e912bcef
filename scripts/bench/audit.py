"""Generate puzzles of every kind, and have a solver that shares no code with ours confirm each."""

import argparse
import json
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import peers
from peers import records

import pyclingo_puzzles as pz

from .settings import RESULTS
from .supply import CONSECUTIVE, DUTCH
from .tables import table
from .timing import solved_record, timed
from .worker import Died, Worker

GRADES = "easy", "medium", "hard", "expert"
SIZES = {
    "hitori": (8, 5, "6x10", 15),
    "sudoku": (9, 4, 6, 12),
    "kuromasu": (7, 5, "6x9", 11),
    "nurikabe": (7, 5, "6x9", 10),
    "heyawake": (8, 5, "6x9", 10),
    "star-battle": (8, 5, 6, 9),
    "futoshiki": (5, 4, 7, 9),
    "calcudoku": (6, 4, 7, 9),
    "skyscrapers": (5, 4, 6, 7),
    "kakuro": (8, 5, "6x9", 11),
    "slitherlink": (7, 5, "6x9", 10),
    "yajilin": (7, 5, "6x9", 10),
    "shikaku": (8, 5, "6x9", 12),
    "nonogram": (10, 5, "6x9", 15),
    "masyu": (8, 5, "6x9", 10),
    "hashi": (9, 5, "6x9", 11),
    "galaxies": (7, 5, "6x9", 9),
    "akari": (10, 5, "6x9", 14),
    "tents": (8, 5, "6x9", 12),
    "lits": (7, 5, "6x8"),
    "binairo": (8, 4, "6x10", 12),
    "suguru": (7, 5, "6x9", 9),
}
"""The first is also asked for at each grade."""
CLUES = (
    *("cage", "thermometer", "arrow", "white-dot", "black-dot", "xv", "renban", "whispers"),
    *("palindrome", "between-line", "region-sum-line", "sandwich", "little-killer", "less"),
    *("skyscrapers", "quadruple", "odd", "even", "jigsaw"),
)


@dataclass
class Row:
    """One request, and what came of it."""

    kind: str
    request: dict[str, Any]
    verdicts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    ended: str = ""
    """Why it is asked no more."""

    def __str__(self) -> str:
        words = [self.kind]
        for name, value in self.request.items():
            if isinstance(value, dict):
                value = [f"{k}={v}" for k, v in value.items()]
            for one in value if isinstance(value, list) else [value]:
                words.append(f"--{name.removesuffix('s')} {one}")
        return " ".join(words)


def plan() -> Iterator[Row]:
    def sudoku(size: int, *clues: str, **more: Any) -> Row:
        return Row("sudoku", {"size": size, **({"clues": list(clues)} if clues else {}), **more})

    for kind, sizes in SIZES.items():
        yield from (Row(kind, {"size": size}) for size in sizes)
        yield from (Row(kind, {"size": sizes[0], "grade": grade}) for grade in GRADES[:3])
    yield Row("star-battle", {"size": 10, "const": {"stars": 2}})
    for kind in "sudoku", "kuromasu", "futoshiki":
        yield Row(kind, {"size": SIZES[kind][0], "symmetry": "rotate180"})
    for rule in CONSECUTIVE, DUTCH, "anti-king", "anti-knight", "diagonals", "non-consecutive":
        yield sudoku(9, rules=[rule])
    yield sudoku(9, grade="expert")
    yield sudoku(9, rules=[CONSECUTIVE], grade="medium")
    yield sudoku(6, rules=[DUTCH], const={"gap": 3})
    for k, clue in enumerate(CLUES):
        yield sudoku(9, clue)
        yield sudoku(6, clue, grade=GRADES[k % 2])
        yield sudoku(6 if k % 3 else 9, clue, rules=[CONSECUTIVE])
        yield sudoku(9 if k % 3 else 6, clue, CLUES[(k + 7) % len(CLUES)])
    yield from (sudoku(9, "cage", grade=grade) for grade in GRADES[:3])
    yield from (sudoku(9, clue, symmetry="rotate180") for clue in CLUES[:3])
    yield sudoku(9, "thermometer", "arrow", "white-dot", "black-dot")
    yield sudoku(6, "white-dot", rules=["non-consecutive"])
    yield sudoku(6, "black-dot", rules=["negative-black-dots"])
    yield sudoku(6, "xv", rules=["negative-xv"])


def _make(kind: str, request: dict[str, Any], seed: int) -> tuple[float, records.Record]:
    seconds, made = timed(pz.generate, kind, seed=seed, **request)
    return seconds, solved_record(made) | {"grade": made.grade}


def shortfall(row: Row, record: records.Record) -> str:
    """A plainer puzzle than was asked for would make its confirmation worth less than it seems."""
    asked, sides = row.request, str(row.request["size"]).split("x")
    held = {clue["rule"] for clue in record.get("clues", ())}
    held |= {"jigsaw"} if record.get("regions") else set()
    met = {
        "kind": record["kind"] == row.kind,
        "size": [len(record["puzzle"]), len(record["puzzle"][0])] == [*map(int, sides * 2)][:2],
        "grade": asked.get("grade") in (None, record["grade"]),
        "rules": {*asked.get("rules", ())} <= {*record["rules"]},
        "clues": {*asked.get("clues", ())} <= held,
        "constants": all(
            record.get("const", {}).get(k) == str(v) for k, v in asked.get("const", {}).items()
        ),
    }
    return next((f"not the {name} asked for" for name in met if not met[name]), "")


def _started() -> Worker:
    """With its imports done, so that they count against no puzzle's time."""
    worker = Worker(None)
    worker.call(records.verdict, worker.call(_make, "sudoku", {"size": 4}, 0)[1])
    return worker


class Auditor:
    """Keeps one process at work, and starts another when a time limit has ended it."""

    def __init__(self, seed: int, limit: float, doubts: Path) -> None:
        self.seed, self.limit, self.doubts, self.worker = seed, limit, doubts, _started()

    def call(self, *work: Any) -> Any:
        try:
            return self.worker.call(*work, limit=self.limit)
        except (TimeoutError, Died):
            self.worker.kill()
            self.worker = _started()
            raise

    def one_more(self, row: Row) -> None:
        seed = self.seed + row.verdicts.total()
        try:
            seconds, record = self.call(_make, row.kind, row.request, seed)
        except pz.PuzzleError as error:
            row.ended = f"seed {seed} refused: {error}"
        except TimeoutError:
            row.ended = f"seed {seed} took over {self.limit:g} s"
        except Exception as error:
            row.ended = f"seed {seed} **crashed**: {error!r}"
        if row.ended:
            return
        try:
            verdict = self.call(records.verdict, record)
        except Exception as error:
            verdict = f"no verdict: {error!r}"
        if verdict == records.CONFIRMED:
            verdict = shortfall(row, record) or verdict
        row.verdicts[verdict] += 1
        row.seconds += seconds
        if verdict != records.CONFIRMED:
            with self.doubts.open("a", encoding="utf-8") as file:
                print(json.dumps(record | {"name": f"{row} --seed {seed}: {verdict}"}), file=file)


def run(rows: list[Row], count: int, auditor: Auditor) -> None:
    """The share of a request that ends early, or is slow, goes to the others."""
    while (left := count - sum(row.verdicts.total() for row in rows)) and (
        live := [row for row in rows if not row.ended and row.seconds < auditor.limit / 5]
        or [row for row in rows if not row.ended]
    ):
        for k, row in enumerate(live):
            # Spread evenly, so that a small count still reaches from the first row to the last.
            for _ in range((k + 1) * left // len(live) - k * left // len(live)):
                if not row.ended:
                    auditor.one_more(row)
                    print(f"{row}: {row.ended or dict(row.verdicts)}", file=sys.stderr)
                if row.seconds > auditor.limit / 5:
                    break


def report(rows: list[Row]) -> str:
    def line(name: object, chosen: list[Row]) -> list[object]:
        verdicts = sum((row.verdicts for row in chosen), Counter[str]())
        made, confirmed = verdicts.total(), verdicts.pop(records.CONFIRMED, 0)
        faults = "; ".join(f"**{n}: {verdict}**" for verdict, n in verdicts.items())
        return [name, made, confirmed, sum(row.seconds for row in chosen) / (made or 1), faults]

    head = "Made", "Confirmed", "Seconds to make one", "Faults"
    kinds = {row.kind: [r for r in rows if r.kind == row.kind] for row in rows if row.verdicts}
    parts = [table(("Request", *head), [line(f"`{row}`", [row]) for row in rows if row.verdicts])]
    if ended := [(f"`{row}`", " ".join(row.ended.split())) for row in rows if row.ended]:
        parts.append(table(("Request not met", "Why"), ended))
    parts.append(table(("Kind", *head), [line(*x) for x in [*kinds.items(), ("All", rows)]]))
    return "\n\n".join(parts)


def main() -> int:
    parser = argparse.ArgumentParser(
        "scripts/audit",
        description=__doc__,
        epilog="exit status: 1 unless N puzzles were made and confirmed, with no crash",
    )
    add = parser.add_argument
    add("count", nargs="?", type=int, default=1000, metavar="N", help="default: 1000")
    add("--only", default="", metavar="TEXT", help="the requests whose line holds this text")
    add("--seed", type=int, default=1, help="of each request's first puzzle; default: 1")
    add("--limit", type=float, default=60, metavar="SECONDS", help="for one puzzle; default: 60")
    add("--out", type=Path, default=RESULTS / "audit", metavar="DIR", help="default: results/audit")
    arguments = parser.parse_args()
    if not (rows := [row for row in plan() if arguments.only in str(row)]):
        parser.error(f"no request holds {arguments.only!r}")
    if arguments.count < 1 or arguments.limit <= 0:
        parser.error("N and --limit must be positive")
    if reason := peers.absence("cpsat") or peers.absence("cadical"):
        parser.error(reason)
    arguments.out.mkdir(parents=True, exist_ok=True)
    (doubts := arguments.out / "unconfirmed.jsonl").unlink(missing_ok=True)
    auditor = Auditor(arguments.seed, arguments.limit, doubts)
    try:
        run(rows, arguments.count, auditor)
    except KeyboardInterrupt:
        print("Interrupted. So far:\n")
    finally:
        auditor.worker.kill()
    print(text := report(rows))
    (arguments.out / "audit.md").write_text(text + "\n", encoding="utf-8")
    if doubts.exists():
        print(f"\nThe puzzles at fault are in {doubts}.")
    confirmed = sum(row.verdicts[records.CONFIRMED] for row in rows)
    return int(confirmed < arguments.count or any("**crashed**" in row.ended for row in rows))


def _interrupt(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # timeout(1) signals twice, which would lose the report
    raise KeyboardInterrupt


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, _interrupt)
    sys.exit(main())

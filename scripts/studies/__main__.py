"""Run a study. It writes raw rows, plots and a report, and resumes from the rows that it finds."""

import argparse
import signal
import sys
from importlib import import_module
from math import isqrt
from pathlib import Path

from bench.settings import RESULTS

import pyclingo_puzzles as pz

from .plan import Contender, Plan, Scale

STUDIES = "redundant", "slowness", "paradigms", "sparsity"


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def numbers(text: str) -> tuple[int, ...]:
    return tuple(sorted(set(map(positive, text.split(",")))))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/study", description=__doc__)
    add, add_scale = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("name", choices=[*STUDIES, "all"])
    for scale, words in ("quick", "tiny sizes"), ("published", "the published sizes: many hours"):
        add_scale(f"--{scale}", dest="scale", action="store_const", const=scale, help=words)
    add("--out", type=Path, metavar="DIR", help="gets a folder a study; default: results/studies")
    add("--jobs", type=positive, default=1, metavar="N", help="runs at once, each on its own core")
    add("--seed", type=int, default=1)
    add("--sizes", type=numbers, metavar="SIDE,...", help="slowness takes only the largest")
    add("--count", type=positive, metavar="N", help="puzzles of each size and level")
    add("--limit", type=float, metavar="SECONDS", help="for each run")
    add("--levels", type=numbers, metavar="PERCENT,...", help="of erased cells, for sparsity")
    entrant = {"type": Path, "action": "append", "default": []}
    add("--contender", metavar="FILE.lp", help="enters, added to the rules; repeatable", **entrant)
    add("--encodings", metavar="DIR", help="an edited copy of asp/ enters; repeatable", **entrant)
    arguments = parser.parse_args()
    entrants = [*arguments.contender, *arguments.encodings]
    if absent := [path for path in entrants if not path.exists()]:
        parser.error(f"{absent[0]} does not exist")
    if len(set(entrants)) < len(entrants):
        parser.error("a contender is given twice")
    if arguments.limit is not None and not arguments.limit > 0:
        parser.error("--limit must be positive")
    if max(arguments.levels or [0]) > 100:
        parser.error("--levels are percentages, up to 100")
    squares = all(side > 1 and isqrt(side) ** 2 == side for side in arguments.sizes or ())
    if arguments.name in ("sparsity", "all") and not squares:
        parser.error("sparsity takes --sizes that are squares, such as 9,16,25")
    return arguments


def _plan(arguments: argparse.Namespace, name: str, usual: Scale) -> Plan:
    fewest = min(usual.counts.values())
    sides = arguments.sizes or usual.counts
    counts = {side: arguments.count or usual.counts.get(side, fewest) for side in sides}
    scale = Scale(counts, arguments.limit or usual.limit, arguments.levels or usual.levels)
    # A rule file suits one kind of puzzle, and three studies of the four are of Hitori.
    files = [] if (arguments.name, name) == ("all", "sparsity") else arguments.contender
    entrants = [Contender(str(file), {"rules": [str(file.resolve())]}) for file in files]
    entrants += [Contender(f"{x}/", {"encodings": str(x.resolve())}) for x in arguments.encodings]
    out = arguments.out or RESULTS / "-".join(filter(None, ["studies", arguments.scale]))
    return Plan(scale, out / name, arguments.seed, arguments.jobs, tuple(entrants))


def main() -> None:
    arguments = _arguments()
    for name in STUDIES if arguments.name == "all" else [arguments.name]:
        module = import_module(f"studies.{name}")
        plan = _plan(arguments, name, module.SCALES[arguments.scale or "default"])
        parts = [f"# {module.__doc__}".rstrip("."), *module.study(plan)]
        (plan.out / "report.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
        print(plan.out / "report.md", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped
    try:
        main()
    except pz.PuzzleError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("stopped: the same command goes on from here", file=sys.stderr)
        sys.exit(130)

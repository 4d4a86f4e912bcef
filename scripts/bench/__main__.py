"""Measure pyclingo-puzzles beside other solvers, check every answer, and print Markdown tables."""

import argparse
import os
import platform
import signal
import sys
import time
import traceback
from importlib.metadata import version
from pathlib import Path

import peers

from . import generating, grading, looks, scale, solving, variants, waits
from .folders import read_sets
from .settings import RESULTS, Settings

GROUPS = {
    "waits": waits.waits,
    "sudoku": solving.sudoku,
    "hitori": solving.hitori,
    "variants": variants.variants,
    "hard": variants.hard,
    "kinds": variants.kinds,
    "generate": generating.generate,
    "grades": generating.grades,
    "looks": looks.looks,
    "scale": scale.scale,
    "large": scale.large,
    "agreement": grading.agreement,
    "times": grading.times,
    "published": grading.published_grades,
}


def _arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:<11}{group.__doc__}" for name, group in GROUPS.items())
    parser = argparse.ArgumentParser(
        "scripts/benchmark",
        description=__doc__,
        epilog=f"groups:\n{listing}\n\nexit status: 1 if an answer was wrong or a group failed",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add(
        "folders", nargs="*", type=Path, metavar="FOLDER", help="puzzles to solve; default: our own"
    )
    add("--only", metavar="GROUP,...", default=",".join(GROUPS), help="default: all")
    add("--repeats", type=int, metavar="N", help="default: 3; hard, kinds and scale run once")
    add(
        "--limit", type=float, default=10, metavar="SECONDS", help="for a hard variant; default: 10"
    )
    add("--stop-after", type=int, default=900, metavar="SECONDS", help="for a group; default: 900")
    add("--quick", action="store_true", help="tiny sizes, to see that it runs; ignore the figures")
    add("--out", type=Path, metavar="DIR", help="gets the tables; default: results/benchmark")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.only.split(",") if name not in GROUPS]:
        parser.error(f"unknown group {unknown[0]!r}: choose from {', '.join(GROUPS)}")
    if absent := [folder for folder in arguments.folders if not folder.exists()]:
        parser.error(f"{absent[0]} does not exist")
    if any(
        x is not None and x <= 0 for x in (arguments.repeats, arguments.limit, arguments.stop_after)
    ):
        parser.error("--repeats, --limit and --stop-after must be positive")
    return arguments


class _Overdue(BaseException):
    """No Exception, so that a group cannot take it for the failure of one measurement."""


def _overdue(*_: object) -> None:
    raise _Overdue


def _run(name: str, settings: Settings, seconds: int) -> tuple[str, bool]:
    """The group's text as far as it got, and whether it finished."""
    parts = [f"## {GROUPS[name].__doc__}"]
    signal.signal(signal.SIGALRM, _overdue)
    signal.alarm(seconds)
    try:
        for part in GROUPS[name](settings):
            parts.append(part)
        return "\n\n".join(parts), True
    except _Overdue:
        parts.append(f"**Stopped after {seconds} s.**")
    except Exception:  # one broken group should not cost the measurements of the rest
        traceback.print_exc()
        parts.append("**Failed.**")
    finally:
        signal.alarm(0)
    return "\n\n".join(parts), False


def main() -> int:
    arguments = _arguments()
    repeats = arguments.repeats or (1 if arguments.quick else 3)
    out = arguments.out or RESULTS / ("benchmark-quick" if arguments.quick else "benchmark")
    out.mkdir(parents=True, exist_ok=True)
    sets = read_sets(arguments.folders)
    settings = Settings(repeats, arguments.quick, arguments.limit, out, sets, arguments.folders)
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, clingo {version('clingo')}. Repeats: {repeats}. "
        "A ratio is ours over theirs: the median of the repeats, then the least and the most."
    )
    for name in "cadical", "pumpkin", "cpsat", "qqwing", "puzzlekit":
        if reason := peers.absence(name):
            print(reason)
    failed = False
    for name in arguments.only.split(","):
        started = time.monotonic()
        text, finished = _run(name, settings, arguments.stop_after)
        failed |= not finished
        print(f"\n{text}", flush=True)
        print(f"({name}: {time.monotonic() - started:.0f} s)", file=sys.stderr)
        (out / f"{name}.md").write_text(text + "\n", encoding="utf-8")
    return int(failed)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)

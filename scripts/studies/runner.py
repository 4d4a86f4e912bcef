"""Run every contender on every puzzle, from small to large, in workers that can be killed."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue

import peers
from bench.timing import OURS
from bench.worker import Died, Worker

import pyclingo_puzzles as pz

from .measure import measure, warm_up
from .plan import Contender, Instance, Plan
from .rows import Ledger, Row

_GRACE = 1.1  # a search that stops itself at the limit can still report its statistics


class _Core:
    """The workers pinned to one core: one for each solver, and only one busy at a time."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.workers: dict[str, tuple[Worker, set[str]]] = {}

    def run(self, contender: Contender, puzzle: pz.Puzzle, limit: float) -> Row:
        if contender.solver not in self.workers:
            self.workers[contender.solver] = Worker(self.number), set()
        worker, warm = self.workers[contender.solver]
        if contender.name not in warm:
            worker.call(warm_up, contender, puzzle.kind, limit=60)
            warm.add(contender.name)
        try:
            row = worker.call(measure, contender, puzzle, limit, limit=limit * _GRACE)
        except (TimeoutError, Died) as error:
            row = {"outcome": "died" if isinstance(error, Died) else "timeout"}
        if row["outcome"] in ("died", "timeout"):  # it may still be grounding in the background
            self.workers.pop(contender.solver)[0].kill()
        return row

    def close(self) -> None:
        for worker, _ in list(self.workers.values()):
            worker.kill()


def _fingerprint(contender: Contender) -> str:
    """Changes when a user edits their encoding, so that old rows are not taken for new ones."""
    files = [Path(rule) for rule in contender.options.get("rules", ())]
    if folder := contender.options.get("encodings"):
        files += sorted(Path(folder).rglob("*.lp"))
    return repr([contender, *(file.read_bytes() for file in files)])


def run(
    plan: Plan,
    name: str,
    contenders: list[Contender],
    instances: Iterable[Instance],
    limit: float | None = None,
    describe: Callable[[pz.Puzzle], Row] = lambda _: {},
    cut_off: bool = True,
) -> list[Row]:
    """The rows, also kept in NAME.csv. Those that are there already are not measured again."""
    ledger, limit = Ledger(plan.out / f"{name}.csv"), limit or plan.scale.limit
    prints = {contender.name: _fingerprint(contender) for contender in contenders}
    cores, idle = [_Core(number) for number in range(plan.jobs)], SimpleQueue[_Core]()
    for core in cores:
        idle.put(core)
    beaten: set[tuple[str, int]] = set()
    stopping = False

    def trial(contender: Contender, instance: Instance) -> Row:
        setup = sha256(repr((prints[contender.name], instance.puzzle.grid, limit)).encode())
        row = {"contender": contender.name, "setup": setup.hexdigest()[:12], "limit": limit}
        row |= {"side": instance.side, "level": instance.level, "index": instance.index}
        if known := ledger.find(row):
            return known
        row |= describe(instance.puzzle)
        if contender.solver != OURS and peers.absence(contender.solver):
            return ledger.add(row | {"outcome": "absent"})
        if cut_off and (contender.name, instance.level) in beaten:
            return ledger.add(row | {"outcome": "not run"})
        core = idle.get()
        try:
            row |= core.run(contender, instance.puzzle, limit)
        finally:
            idle.put(core)
        return row if stopping else ledger.add(row)  # a worker that we killed has not failed

    rows: list[Row] = []
    with ThreadPoolExecutor(plan.jobs) as pool:
        try:
            for side, group in groupby(instances, lambda instance: instance.side):
                pairs = [(contender, instance) for instance in group for contender in contenders]
                print(f"{name}: side {side}, {len(pairs)} rows", file=sys.stderr)
                new = list(pool.map(trial, *zip(*pairs)))
                coped = {(r["contender"], r["level"]) for r in new if r["outcome"] == "solved"}
                beaten |= {(r["contender"], r["level"]) for r in new} - coped
                rows += new
        finally:
            stopping = True
            pool.shutdown(wait=False, cancel_futures=True)
            for core in cores:
                core.close()
            pool.shutdown()
            for core in cores:  # a trial that was just starting may have made a new worker
                core.close()
    return rows

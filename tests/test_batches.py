import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from multiprocessing import get_context
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz

RULE = ":- value((1,1),V), V \\ 2 = 1."


def puzzles(number):
    random = Random(1)
    grids = [o.erased(random, random.choice(o.all_4x4()), 3) for _ in range(number)]
    return [pz.Puzzle("sudoku", grid, name=str(k)) for k, grid in enumerate(grids)]


def counts(batch):
    return [len(o.small_solutions(p.grid, lambda s: s[0][0] % 2 == 0)) for p in batch]


@pytest.mark.parametrize("where", ["here", "jobs", "threads", "processes"])
def test_order_is_kept_and_a_bad_puzzle_costs_only_itself(write, where):
    batch = puzzles(200)
    mixed = [*batch[:50], [[1, 2], [3]], *batch[50:]]
    pool = (
        ProcessPoolExecutor(2, get_context("spawn"))
        if where == "processes"
        else ThreadPoolExecutor(2)
    )
    place = {"here": {}, "jobs": {"jobs": 2}}.get(where, {"executor": pool})
    with pool:
        results = list(pz.batch(pz.count, mixed, rules=[write("my.lp", RULE)], **place))
    assert results.pop(50).status == "error"
    assert [result.count for result in results] == counts(batch)


def test_a_batch_streams():
    taken = count()
    endless = (replace(puzzles(1)[0], name=str(k)) for k in taken)
    results = pz.batch(pz.solve, endless, jobs=2)
    assert [r.name for r in islice(results, 500)] == list(map(str, range(500)))
    results.close()
    assert next(taken) < 10_000


def die_on_77(puzzle, **options):
    if puzzle.name == "77":
        os.kill(os.getpid(), signal.SIGKILL)
    return pz.solve(puzzle, **options)


def test_a_dead_worker_costs_only_its_current_puzzle():
    results = list(pz.batch(die_on_77, puzzles(300), jobs=2))
    assert [result.name for result in results] == list(map(str, range(300)))
    (lost,) = (result for result in results if result.status == "error")
    assert (lost.name, "worker died" in lost.message) == ("77", True)


def test_a_callers_mistake_is_raised():
    with pytest.raises(TypeError, match="colour"):
        list(pz.batch(pz.solve, puzzles(3), jobs=2, colour="red"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def cluster(root, tmp_path):
    """A real scheduler and two workers on loopback, in a folder with no rule files."""
    from distributed import Client

    (elsewhere := tmp_path / "elsewhere").mkdir()
    port = free_port()
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]

    def start(module, *words):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *words, *local]
        environment = {**os.environ, "PYTHONPATH": str(root)}
        return subprocess.Popen(command, cwd=elsewhere, env=environment, stderr=subprocess.DEVNULL)

    processes = [start("dask_scheduler", "--port", str(port))]
    processes += [start("dask_worker", address, "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_survives_the_loss_of_a_worker(cluster, start, write, tmp_path, root):
    address, workers = cluster
    batch = puzzles(3000)
    write("my.lp", '#include "inner.lp".')
    write("inner.lp", RULE)
    write("many.jsonl", "".join(pz.convert(puzzle, "json") for puzzle in batch))
    words = "count", "many.jsonl", "--rule", "my.lp", "--cluster", address, "--json"
    process = start(*words, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(root)})
    lines = list(islice(process.stdout, 200))
    workers[0].kill()
    records = [json.loads(line) for line in (*lines, *process.stdout)]
    assert process.wait() in (0, 1)
    assert [record["name"] for record in records] == [puzzle.name for puzzle in batch]
    assert [record["count"] for record in records] == counts(batch)

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from multiprocessing import active_children, get_context
from random import Random

import oracles as o
import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.tools.generate import _try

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


class FatalToSend:
    def __reduce__(self):
        os.kill(os.getpid(), signal.SIGKILL)


def die_sending_77(puzzle, **options):
    return FatalToSend() if puzzle.name == "77" else puzzle.name


def test_a_worker_killed_while_it_sends_does_not_stop_the_others():
    results = list(pz.batch(die_sending_77, puzzles(300), jobs=2))
    assert [r.name for r in results if isinstance(r, pz.Failure)] == ["77"]
    assert [getattr(r, "name", r) for r in results] == list(map(str, range(300)))


def test_workers_are_spawned_beside_a_callers_thread():
    with ThreadPoolExecutor(1) as other:
        results = other.submit(list, pz.batch(die_on_77, puzzles(80), jobs=2)).result()
    assert [r.name for r in results if r.status == "error"] == ["77"]


def test_a_stuck_grounder_ends_while_the_caller_is_away(write):
    rule = write("my.lp", "n(0) :- grid(9,9). n(N+1) :- n(N).")
    batch = [*puzzles(1), [[0] * 9] * 9]
    with closing(pz.batch(pz.solve, batch, jobs=2, rules=[rule], timeout=0.5)) as results:
        next(results)
        patience = time.monotonic() + 20
        while len(active_children()) == 2:
            assert time.monotonic() < patience
            time.sleep(0.02)
        assert next(results).timed_out


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a script needs the guard")
def test_a_plain_script_may_chain_batches_and_leave_one_unfinished(root, write):
    script = """import pyclingo_puzzles as pz
for _ in range(2):
    made = pz.generate("sudoku", size=4, count=50, jobs=2)
    solved = pz.batch(lambda p, **options: pz.solve(p, **options), made, jobs=2)
    print(next(solved).status)
"""
    command, environment = [sys.executable, write("s.py", script)], {"PYTHONPATH": str(root)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "unique\n" * 2, "")


def test_a_callers_mistake_is_raised():
    with pytest.raises(TypeError, match="colour"):
        list(pz.batch(pz.solve, puzzles(3), jobs=2, colour="red"))


def endless_at_300(puzzle, **options):
    while puzzle.name == "300":
        time.sleep(1)
    return puzzle.name


def test_finished_puzzles_do_not_wait_behind_a_hard_one():
    with closing(pz.batch(endless_at_300, puzzles(400), jobs=2)) as results:
        assert list(islice(results, 300)) == list(map(str, range(300)))
    assert not active_children()


def slow_at_300(puzzle, **options):
    if puzzle.name == "300":
        time.sleep(1.5)
    return puzzle.name


def test_a_puzzle_that_outlasts_its_chunk_is_still_answered():
    assert list(pz.batch(slow_at_300, puzzles(400), jobs=2)) == list(map(str, range(400)))


def raise_at_300(puzzle, **options):
    if puzzle.name == "300":
        raise TimeoutError("the tool's own")
    return puzzle.name


def test_a_tools_exception_comes_after_the_results_before_it():
    results = pz.batch(raise_at_300, puzzles(400), jobs=2)
    assert list(islice(results, 300)) == list(map(str, range(300)))
    with pytest.raises(TimeoutError, match="the tool's own"):
        next(results)


def test_workers_end_with_a_killed_parent(start):
    process = start("count", "." * 16, "." * 81, "." * 81, "--json", "--jobs", 2)
    process.stdout.readline()
    process.kill()
    process.communicate(timeout=20)  # the pipes stay open for as long as any worker lives


def test_a_worker_killed_from_outside_costs_one_puzzle_at_most():
    def killing():
        yield from puzzles(2)
        for worker in active_children():
            worker.kill()
        yield from puzzles(50)

    statuses = [result.status for result in pz.batch(pz.solve, killing(), jobs=2)]
    assert (len(statuses), statuses.count("error") <= 2) == (52, True)


@pytest.mark.parametrize("deaths", [1, 2])
def test_a_killed_worker_costs_generate_an_attempt_at_most(monkeypatch, tmp_path, deaths):
    def grids(count, **where):
        return [made.puzzle for made in pz.generate("sudoku", size=4, count=count, seed=1, **where)]

    expected = grids(5)
    monkeypatch.setattr("pyclingo_puzzles.tools.generate._try", Dying("1:1", deaths, tmp_path))
    # Tried again, it gives what it would have; lost again, the next attempt takes its place.
    assert grids(4, jobs=2) == (expected[:4] if deaths == 1 else [expected[0], *expected[2:]])
    assert len(os.listdir(tmp_path)) == deaths


def test_generate_gives_up_if_every_worker_dies(monkeypatch, tmp_path):
    monkeypatch.setattr("pyclingo_puzzles.tools.generate._try", Dying("", 1000, tmp_path))
    with pytest.raises(pz.PuzzleError, match="attempts in a row: its worker died"):
        pz.generate("sudoku", size=25, givens=400, jobs=2)


class Dying:
    """Kills its process at the attempts whose seed ends so, and leaves a file each time."""

    def __init__(self, seed, times, folder):
        self.seed, self.times, self.folder = seed, times, folder

    def __call__(self, attempt, **options):
        if attempt.seed.endswith(self.seed) and len(os.listdir(self.folder)) < self.times:
            (self.folder / str(os.getpid())).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return _try(attempt, **options)

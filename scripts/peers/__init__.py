"""Other solvers, to measure against and to check answers with. They share no code with ours.

Each does the same job: `solve(task, limit)` gives up to `limit` solutions as flat lists, so a limit
of 2 solves a puzzle and proves it unique. `records` and `kit` take JSON records, for further kinds.
"""

import shutil
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from .task import Flat, Task

Solve = Callable[[Task, int], list[Flat]]


class Peer(NamedTuple):
    label: str
    hitori: str = ""
    """The module and function that solve this kind."""
    sudoku: str = ""
    imports: str = ""
    program: str = ""
    install: str = ""


PEERS = {
    "cadical": Peer(
        "CaDiCaL", "hitori_sat.cadical", "sudoku_sat.cadical", "pysat", "", "python-sat"
    ),
    "minisat": Peer("MiniSat", "", "sudoku_sat.minisat", "pysat", "", "python-sat"),
    "pumpkin": Peer("Pumpkin", "hitori_pumpkin.solve", "", "pumpkin_solver", "", "pumpkin-solver"),
    "cpsat": Peer("CP-SAT", "cpsat.hitori", "cpsat.sudoku", "ortools", "", "ortools"),
    "z3": Peer("Z3", "hitori_z3.solve", "", "z3", "", "z3-solver"),
    "highs": Peer("HiGHS", "hitori_highs.solve", "", "scipy", "", "scipy"),
    "prolog": Peer("SWI-Prolog", "hitori_prolog.solve", "", "", "swipl", "swi-prolog-nox"),
    "backtracking": Peer("Backtracking", "hitori_backtracking.solve"),
    "qqwing": Peer("qqwing", "", "qqwing.solve", "", "qqwing", "qqwing"),
    "puzzlekit": Peer("puzzlekit", imports="puzzlekit", install="puzzlekit"),
}


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/games")


def absence(name: str) -> str | None:
    """Why this peer cannot run here, or None if it can."""
    peer = PEERS[name]
    if peer.imports and not find_spec(peer.imports):
        return f"{peer.label} is absent: pip install {peer.install}"
    if peer.program and not find_program(peer.program):
        return f"{peer.label} is absent: apt-get install {peer.install}"
    return None


def load(name: str, kind: str) -> Solve:
    """Imports late: OR-Tools and SciPy each bring a HiGHS, and the two can clash in one process."""
    module, function = getattr(PEERS[name], kind).split(".")
    return getattr(import_module(f".{module}", __name__), function)

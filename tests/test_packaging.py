"""Installed away from the checkout, the package still has its rules."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="installs packages; set CI=1")


def run(*words, **options):
    return subprocess.check_output(list(map(str, words)), text=True, **options)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_it_solves_when_installed(root, tmp_path, route):
    if route == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, root)  # the wheel, from the sdist
        source = next(tmp_path.glob("*.whl"))
    else:
        source = f"git+{root.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-compile",
        source,
    )
    shutil.copy(root / "instances/variants/killer.txt", tmp_path)
    program = tmp_path / "env/bin/pyclingo-puzzles"
    assert "status: unique" in run(program, "killer.txt", cwd=tmp_path)
    assert "grade: " in run(program, "grade", "killer.txt", cwd=tmp_path)
    assert run(program, "--version").startswith("pyclingo-puzzles 1.")
    assert list((tmp_path / "env").glob("**/pyclingo_puzzles/py.typed"))
    page = "pyclingo_puzzles/browser"
    installed = next((tmp_path / "env").glob(f"**/{page}"))
    assert {x.name for x in installed.glob("*.*")} == {x.name for x in (root / page).glob("*.*")}

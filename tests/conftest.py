import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import pytest

from pyclingo_puzzles.cli import main

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def cache_home(tmp_path_factory):
    """No test, and no process that one starts, writes to the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def drafts(tmp_path_factory, monkeypatch):
    """Each test starts with no drafts, and leaves none of its own to the user."""
    home = tmp_path_factory.getbasetemp() / f"state-{uuid4().hex}"
    monkeypatch.setenv("XDG_STATE_HOME", str(home))
    return home / "pyclingo-puzzles" / "drafts"


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def data():
    """The folder with corpus/ and samples/, which are not part of the project."""
    if not os.environ.get("PUZZLE_DATA"):
        pytest.skip("PUZZLE_DATA is not set")
    return Path(os.environ["PUZZLE_DATA"])


@pytest.fixture(scope="module")
def chromium():
    """The system's own. It is closed after each file, as its event loop allows no other."""
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return write


@pytest.fixture
def edited(tmp_path):
    """A copy of the encodings with one piece of text replaced."""

    def edited(name, old, new):
        folder = shutil.copytree(ROOT / "asp", tmp_path / "edited", dirs_exist_ok=False)
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))
        return folder

    return edited


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def cli(*words):
        code = main([str(word) for word in words])
        out, err = capsys.readouterr()
        records = [json.loads(line) for line in out.splitlines()] if "--json" in words else None
        return SimpleNamespace(code=code, out=out, err=err, records=records)

    return cli


@pytest.fixture
def start():
    """Start the command line as a process of its own, in a session of its own."""
    started = []

    def start(*words, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "pyclingo_puzzles", *map(str, words)]
        options = {"cwd": ROOT, "text": True, "start_new_session": True, **pipes, **options}
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()

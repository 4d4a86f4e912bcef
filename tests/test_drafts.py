"""An editor's work outlives the editor, and no verdict stands over another puzzle's picture."""

import asyncio
import json
import os
import random
import shutil
import signal
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from test_editor import UNIQUE, drive, in_an_empty_folder  # noqa: F401
from test_web_server import in_studio
from tornado.websocket import websocket_connect

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli import arguments
from pyclingo_puzzles.cli.edit_command import opened
from pyclingo_puzzles.editor.analyst import Analyst
from pyclingo_puzzles.editor.document import Document


@contextmanager
def editing(line):
    """It ends as a killed editor does, with no word to the document."""
    with opened(arguments.parse(["edit", *line.split()])) as document:
        yield document


def ask(server, *requests):
    """The first news and the last."""

    async def talk(address):
        socket = await websocket_connect(f"ws{address[4:]}socket")
        first = last = json.loads(await socket.read_message())
        for request in requests:
            await socket.write_message(json.dumps(request))
        while last["heard"] < len(requests):
            last = json.loads(await socket.read_message())
        return first, last

    return asyncio.run(asyncio.wait_for(talk(server.stdout.readline().strip()), 30))


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_the_same_command_brings_the_work_back(start, tmp_path, drafts, sent):
    words = "edit", tmp_path / "p.txt", "--size", 4, "--web", "--no-browser"
    half_drawn = {"do": "paint", "cells": [[1, 2], [1, 3]], "region": "first"}
    ask(server := start(*words), {"do": "given", "cell": [1, 1], "value": 3}, half_drawn)
    server.send_signal(sent)
    server.wait(20)
    first, last = ask(start(*words), {"do": "save"})
    assert "restored" in first["notice"] and first["unsaved"] and not last["unsaved"]
    saved = Document.open(str(tmp_path / "p.txt"), {}).puzzle
    assert (saved.grid[0], saved.regions[0]) == ((3, 0, 0, 0), (1, 1, 1, 2))
    assert (os.listdir(tmp_path), list(drafts.glob("*.json"))) == (["p.txt"], [])


@pytest.mark.parametrize("lose", [lambda: os.remove("d/p.txt"), lambda: os.rename("d", "e")])
def test_a_file_that_goes_is_unsaved_and_kept(write, lose):
    write("d/p.txt", UNIQUE)
    with editing("d/p.txt") as document:
        lose()
        document.keep_draft()
        assert document.unsaved and "is gone" in document.warnings[0]
    with editing("d/p.txt") as document:
        assert document.unsaved and "restored" in document.notice
        document.save(document.path)
    assert pz.load("d/p.txt") == pz.parse(UNIQUE)


def test_a_draft_whose_folder_was_renamed_is_pointed_to():
    os.mkdir("x")
    with editing("x/z.txt") as document:
        document.place((1, 1), 1)
    os.rename("x", "y")
    with editing("y/z.txt") as document:
        assert "x/z.txt' brings back" in document.notice


def test_no_rule_file_is_saved_over(write):
    with editing(f"--rule {write('mine.lp', ':- value((1,1),1).')}") as document:
        assert not document.objection("mine.lp")
        with pytest.raises(pz.PuzzleError, match="holds rules"):
            document.save("mine.lp")


def test_the_terminal_editor_notices_that_its_file_is_gone(write):
    async def script(user):
        os.remove("p.txt")
        await user.sees("(unsaved)")
        await user.press("s")
        await user.sees("Saved")

    drive(script, write("p.txt", UNIQUE))
    assert pz.load("p.txt") == pz.parse(UNIQUE)


def test_a_draft_goes_to_its_own_command_only():
    with editing("--size 4") as document, editing("a.txt --size 4") as other:
        document.place((1, 1), 1)
        other.place((1, 1), 2)
        with editing("--size 4") as second:  # the first is still running
            assert not second.unsaved
    for line, value in ("--size 6", 0), ("b.txt", 0), ("--size 4", 1), ("./a.txt", 2):
        with editing(line) as document:
            assert document.value((1, 1)) == value


def test_work_that_is_saved_or_given_up_does_not_come_back(drafts):
    for end in Document.discard, Document.undo, lambda document: document.save("p.txt"):
        with editing("p.txt --size 4") as document:
            assert not document.notice
            document.place((1, 1), 1)
            end(document)
    assert list(drafts.iterdir()) == []


@pytest.mark.parametrize("meanwhile", [UNIQUE.replace("3", "."), "no puzzle"])
def test_a_file_that_changed_meanwhile_is_not_saved_over_unasked(write, meanwhile):
    write("p.txt", UNIQUE)
    with editing("p.txt") as document:
        document.place((1, 2), 2)
    write("p.txt", meanwhile)
    with editing("p.txt") as document:
        assert document.value((1, 2)) == 2 and "changed" in document.objection("p.txt")


def test_a_draft_follows_save_as_and_keeps_its_rule_files(write, monkeypatch):
    write("mine.lp", ":- value((1,1),1).")
    with editing("--size 4 --rule mine.lp") as document:
        document.save("b.txt")
        document.place((2, 2), 3)
    os.mkdir("below")
    monkeypatch.chdir("below")
    with editing("../b.txt --rule diagonals") as document:
        assert (document.value((2, 2)), document.puzzle.rules[1]) == (3, "diagonals")
        assert os.path.samefile(document.puzzle.rules[0], "../mine.lp")


def test_a_draft_that_is_damaged_or_cannot_be_written(drafts):
    with editing("p.txt") as document:
        document.place((1, 1), 1)
    (path,) = drafts.glob("*.json")
    path.write_text(path.read_text()[:50])
    with editing("p.txt") as document:
        assert not document.unsaved
        shutil.rmtree(drafts)
        drafts.touch()
        document.place((1, 1), 1)
        assert "no draft can be kept" in document.warnings[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("kind: sudoku\nregions: AAAB AABB CCDD CCDD\nsize: 4", "has 5 cells"),
        ("kind: sudoku\nsize: 5", "has no boxes"),
        ("size: 4\nproduct 12: r1c1 r1c2", "no rule reads the clue"),
        ("size: 4\nconst: gap=2", "gap"),
        ("size: 4\nrules: gone.lp", "gone.lp"),
        ("kind: star-battle\nsize: 4", "played on regions"),
    ],
)
def test_an_unfinished_file_opens_with_its_error_in_the_panel(write, text, words):
    async def script(user):
        await user.sees("Cannot solve")
        assert words in user.app.analyst.findings.error
        await user.press("l t i t l e colon A enter")
        await user.sees("(unsaved)")

    write("p.txt.partial", text)
    with editing("p.txt.partial"):
        drive(script, "p.txt.partial")
    with editing("p.txt") as document:
        assert "p.txt.partial may hold" in document.notice


def test_whatever_the_page_makes_is_saved_and_opens_again(seed=1):
    def script(ask, document):
        rng, document.path = random.Random(seed), "p.txt"
        kinds = [rule.name for rule in pz.rules() if rule.name == rule.kind]
        for _ in range(150):
            rows, columns = document.puzzle.size
            cells = [[rng.randint(1, rows), rng.randint(1, columns)] for _ in range(3)]
            clue = {"rule": rng.choice(["cage", "run", "room"]), "cells": cells, "values": [3]}
            ask(
                do=rng.choice(["kind", "size", "reset-regions", *["given", "clue", "paint"] * 3]),
                name=rng.choice(kinds),
                size=rng.choice(["1", "2", "4", "5", "1x3", "3x2"]),
                region=rng.choice(["first", "new", "none"]),
                **{"cell": cells[0], "cells": cells, "value": rng.randint(0, 2), "new": clue},
            )
            assert "Saved" in ask(do="save")["notice"]
            assert Document.open("p.txt", {}).puzzle == document.puzzle

    in_studio(script)


def test_the_page_saves_only_in_the_puzzles_folder(tmp_path):
    def script(ask, document):
        os.makedirs("d/below")
        os.symlink(tmp_path, "d/link")
        document.path = "d/p.txt"
        for name in "../x.txt", str(tmp_path / "x.txt"), ".hidden", "link/x.txt":
            assert "in d or below" in ask(do="save", name=name)["refusal"]
        assert ask(do="save", name="below/q.txt")["file"] == "d/below/q.txt"

    in_studio(script)
    assert os.listdir(tmp_path) == ["d"]


def test_a_larger_grid_keeps_each_clue_from_edge_to_edge():
    def script(ask, document):
        ask(do="size", size="6")
        whole = "little-killer 5: r1c2-r5c6\nsandwich 2: r6c2-r1c2\nthermometer: r1c1-r4c4"
        assert document.puzzle.clues == pz.parse(f"size: 6\n{whole}").clues
        assert "left out some clues" in ask(do="size", size="3")["notice"]
        cut = "little-killer 5: r1c2 r2c3\nsandwich 2: r3c2-r1c2"
        assert document.puzzle.clues == pz.parse(f"size: 4\n{cut}").clues

    in_studio(
        script, "size: 4\nlittle-killer 5: r1c2-r3c4\nsandwich 2: r4c2-r1c2\nthermometer: r1c1-r4c4"
    )


def test_a_pasted_players_entries_are_left_out_and_that_is_said():
    def script(ask, document):
        link = pz.convert(replace(pz.parse(UNIQUE), marks=(pz.Entry((1, 2), 2),)), "sudokupad")
        assert "left out" in ask(do="paste", text=link)["notice"]
        assert document.puzzle == pz.parse(UNIQUE)

    in_studio(script)


def test_unique_never_stands_over_the_picture_of_another_puzzle():
    abutting = pz.parse("kind: kakuro\nsize: 1x2\nrun 1: r1c1\nrun 1: r1c2")
    skipping = pz.parse(f"thermometer: r1c1 r1c3\n{UNIQUE}")
    for puzzle, verdict, words in (abutting, "misdrawn", "one run"), (skipping, "unique", "r1c3"):
        with closing(Analyst(puzzle)) as analyst:
            found = analyst.wait(timeout=30)
        assert found.verdict == verdict and words in found.warnings[0]

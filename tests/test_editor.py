"""The editor, driven with keys and clicks."""

import asyncio
import os
import threading
import time
from dataclasses import replace

import pytest
from test_drawing import PUZZLES

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli import main
from pyclingo_puzzles.editor import analyst as analysis
from pyclingo_puzzles.editor.analyst import Analyst
from pyclingo_puzzles.editor.app import Editor
from pyclingo_puzzles.editor.document import Document
from pyclingo_puzzles.engine.solving import workbench
from pyclingo_puzzles.options import WORKBENCH
from pyclingo_puzzles.puzzle import Puzzle, blank, cells, filled

UNIQUE = "kind: sudoku\n\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n"
EMPTY = "\n" + ". . . .\n" * 4


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Pilot's wait for an idle process is slow, and never comes while the analyst works.
    monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr("textual.app.wait_for_idle", lambda *_: asyncio.sleep(0))


class User:
    def __init__(self, pilot):
        self.pilot, self.app, self.document = pilot, pilot.app, pilot.app.document

    async def press(self, keys):
        for key in keys.split():
            await self.pilot.press(key)
            await self.settle()

    async def settle(self):
        for _ in range(6):  # an event climbs one widget at a time
            if self.app.return_code is None:
                await self.pilot.pause(0)

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def sees(self, text):
        deadline = time.monotonic() + 20
        while text not in self.screen:
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.01)

    async def click(self, text):
        y, line = next((y, s) for y, s in enumerate(self.screen.splitlines()) if text in s)
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()


def drive(script, path="p.txt", size=None, terminal=(80, 24), alphabet=None, **options):
    async def run():
        app = Editor(Document.open(path, options, size, alphabet))
        async with app.run_test(size=terminal) as pilot:
            await script(User(pilot))
        return app

    return asyncio.run(run())


def test_candidates_conflict_undo_and_redo():
    async def script(user):
        await user.press("1 right 2 down 9 right")
        await user.sees("78 cells open")
        truth = pz.candidates(user.document.puzzle).candidates
        assert user.app.analyst.findings.candidates == truth
        await user.sees(" ".join(map(str, truth[1][2])))
        assert user.screen.count("6789") > 30 and user.screen.count("┘") == 1  # all of it fits
        await user.press("1")
        await user.sees("r1c1 r2c3")
        assert "No solution" in user.screen and user.screen.count("*1*") == 2
        assert "[2]" in user.screen and "6789" not in user.screen
        await user.press("up ctrl+z")
        await user.sees("Several solutions")
        assert user.app.cursor == (2, 3)
        await user.press("ctrl+y")
        await user.sees("No solution")
        await user.click("[9]")
        await user.press("delete")
        assert user.document.puzzle.grid == filled(
            blank((9, 9)), [((1, 1), 1), ((1, 2), 2), ((2, 3), 1)]
        )

    drive(script, rules=["consecutive-neighbors"])


def test_grade_and_hints(tmp_path):
    (tmp_path / "p.txt").write_text(UNIQUE)
    solution = pz.solve(pz.load("p.txt")).solutions[0]

    async def script(user):
        await user.sees("Grade: easy")
        for count in (1, 2):
            await user.press("question_mark")
            hinted = user.app.analyst.wait().hinted
            assert len(set(hinted)) == count
            assert all(solution[r - 1][c - 1] == value for (r, c), value in hinted)
        await user.sees("Hint: ")
        assert not user.document.unsaved
        await user.press("delete")
        await user.sees("Several solutions")
        assert "Hint" not in user.screen and "Grade" not in user.screen

    drive(script)


def test_stale_findings_are_never_shown_and_typing_never_waits(monkeypatch):
    gate, held = threading.Semaphore(1), threading.Event()

    class Slow(analysis.Survey):
        def begin(self, live):
            super().begin(live)
            held.set()
            assert gate.acquire(timeout=20)

    monkeypatch.setattr("pyclingo_puzzles.editor.memory.Survey", Slow)

    async def script(user):
        await user.sees("16 cells open")
        held.clear()
        await user.press("1")
        assert held.wait(20)  # "multiple" is proved, and about to be published
        await user.press("right 1")
        await user.sees("r1c2 is given")
        held.clear()
        gate.release()
        assert held.wait(20)
        await user.settle()
        assert "Solving..." in user.screen and "Several" not in user.screen
        assert not user.app.analyst.findings.candidates and "3 4" not in user.screen
        gate.release()
        await user.sees("No solution")

    drive(script, size="4")


def test_candidates_on_the_way_keep_proved_apart_from_undecided(monkeypatch):
    monkeypatch.setattr(analysis, "_PROGRESS", 0)
    monkeypatch.setattr("pyclingo_puzzles.tools.candidates._FEW", 2)
    puzzle = Puzzle("sudoku", filled(blank((4, 4)), [((1, 1), 1), ((3, 3), 2)]))
    truth, reports, ready = pz.candidates(puzzle).candidates, [], threading.Event()
    analyst = Analyst(puzzle, notify=lambda: ready.wait() and reports.append(analyst.findings))
    ready.set()
    assert analyst.wait().candidates == truth and not analyst.findings.undecided
    analyst.close()
    partial = [findings for findings in reports if findings.undecided]
    assert partial and reports[0].status == "multiple" and not reports[0].candidates
    for findings in partial:
        for r, c in cells((4, 4)):
            proved, unsure = findings.values((r, c))
            assert {*proved} <= {*truth[r - 1][c - 1]} <= {*proved, *unsure}


def test_fast_typing_does_not_restart_the_grounding(monkeypatch):
    built, solver = [], workbench.Solver
    monkeypatch.setattr(workbench, "Solver", lambda *a, **k: built.append(1) or solver(*a, **k))
    WORKBENCH.forget()
    puzzle = Puzzle("sudoku", blank((9, 9)), ("dutch-neighbors",))
    analyst = Analyst(puzzle)
    for key in range(100):
        last = replace(puzzle, grid=filled(puzzle.grid, [((1, 1), key % 9 + 1)]))
        analyst.submit(last)
        time.sleep(0.003)
    found = analyst.wait(lambda findings: findings.status != "unknown", 20)
    analyst.close()
    assert (found.puzzle, found.status, built) == (last, "multiple", [1])


def test_rule_file_changes_breaks_and_is_mended(tmp_path):
    rule = tmp_path / "[b].lp"
    rule.write_text(":- value((1,1),V")

    async def script(user):
        await user.sees("[b].lp:1")
        await user.press("right 4 left question_mark")
        rule.write_text(":- value((1,1),V), V \\ 2 = 1.")
        await user.sees("r1c1 must be")
        assert user.app.analyst.findings.candidates[0][0] == (2,)
        rule.unlink()
        await user.sees("Cannot solve")
        assert "must be" not in user.screen
        rule.write_text(":- cell(X).")
        await user.sees("The rules alone")

    drive(script, size="4", rules=["[b].lp"])


def test_edited_encodings_count(tmp_path):
    pz.rules(copy="asp")
    analyst = Analyst(pz.parse(UNIQUE), "asp")
    assert analyst.wait().status == "unique" and not analyst.reread()
    with open("asp/parts/grid.lp", "a") as file:
        file.write("\n:- cell(X).\n")
    assert analyst.reread() and analyst.wait().status == "none"
    analyst.close()


def test_save_keeps_everything_and_names_conflicting_clues(tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "my rule.lp").write_text("#const k=1.\n:- clue(I,ban), value((1,1),k).")
    (tmp_path / "set/p.txt").write_text(
        'title: [red]Mine[/] $x\nrules: "../my rule.lp"\nconst: k=2\n'
        "regions: AAAB ABBB CCCD CDDD\nban: r1c1\n" + EMPTY
    )
    before = pz.load("set/p.txt")

    async def script(user):
        await user.sees("[red]Mine[/] $x")
        await user.sees("Not drawn:")
        await user.press("2 ctrl+s")
        await user.sees("Saved set/p.txt")
        assert user.app.analyst.wait().conflict_clues == before.clues
        await user.press("ctrl+o q enter")
        await user.sees("Saved q")

    drive(script, "set/p.txt")
    expected = replace(before, grid=filled(before.grid, [((1, 1), 2)]))
    assert pz.load("set/p.txt") == expected
    assert pz.load("q") == replace(expected, rules=("my rule.lp",))
    assert os.listdir("set") == ["p.txt"]


def test_quitting_asks_and_a_new_puzzle_needs_a_name(tmp_path):
    (tmp_path / "a").write_text("precious")

    async def script(user):
        await user.press("3 ctrl+q")
        await user.sees("not saved")
        await user.press("4 escape")
        await user.press("ctrl+c s")
        await user.sees("Save as")
        await user.press("x slash y enter")
        await user.sees("cannot write x/y")
        await user.press("a enter")
        await user.sees("a already exists")
        await user.press("a")
        assert user.app.return_code is None
        await user.press("b enter")

    assert drive(script, None, "4").return_code == 0
    assert pz.load("b").grid[0] == (3, 0, 0, 0) and (tmp_path / "a").read_text() == "precious"


@pytest.mark.parametrize("keys", ["3 ctrl+q d", "3 ctrl+z ctrl+q"])
def test_quitting_without_saving(keys):
    async def script(user):
        await user.press(keys)
        assert user.app.return_code == 0

    drive(script, size="4")
    assert not os.listdir()


@pytest.mark.parametrize(
    "text",
    [
        "# my notes\n" + UNIQUE,
        UNIQUE.replace("sudoku", "sudoku  # small"),
        UNIQUE + "\n" + UNIQUE,
        "1.....2..3.....4\n",
        '{"kind": "sudoku", "puzzle": [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]}\n',
    ],
)
def test_saving_over_anything_else_is_asked_about(tmp_path, text):
    (tmp_path / "p.txt").write_text(text)
    document = Document.open("p.txt", {})
    assert document.objection("p.txt")
    document.save("p.txt")
    assert not document.objection("p.txt") and not Document.open("p.txt", {}).objection("p.txt")
    (tmp_path / "p.txt").write_text(text)
    assert "changed by something else" in document.objection("p.txt")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "p.txt").write_text(UNIQUE)
    document = Document.open("p.txt", {})
    document.place((1, 2), 2)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(pz.PuzzleError, match="no space"):
        document.save("p.txt")
    assert document.unsaved and os.listdir() == ["p.txt"]
    assert (tmp_path / "p.txt").read_text() == UNIQUE


@pytest.mark.parametrize(
    ("kind", "size", "alphabet"),
    [
        *[("sudoku", size, None) for size in ("1", "6", "16")],
        *[("sudoku", "16", alphabet) for alphabet in ("0-F", "A-P")],
        *[("hitori", size, None) for size in ("1", "1x2", "2x1", "1x81", "9")],
    ],
)
def test_new_puzzles_come_back_as_saved(kind, size, alphabet):
    document = Document.open("p.txt", {"kind": kind}, size, alphabet)
    for value in (0, 1):
        document.place((1, 1), value)
        document.save("p.txt")
        assert pz.load("p.txt") == document.puzzle


def test_large_values_and_scrolling(monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.editor.app._SECOND_DIGIT", 60)

    async def script(user):
        await user.press("1 2 right 1 7 right 1 0 right 1 1 ctrl+z")
        assert user.document.puzzle.grid[0][:4] == (12, 7, 10, 0)
        await user.press("enter 1 3 enter")
        await user.sees("Not placed")
        await user.press("down " * 12 + "9 left")
        await user.sees("[9]")
        assert "[12]" not in user.screen
        await user.click("[9]")
        assert user.app.cursor == (12, 4)

    drive(script, size="12", terminal=(60, 12))


def test_hitori():
    async def script(user):
        await user.sees("4 cells open")
        await user.press("1 right 1 down 1 left 1")
        await user.sees("No solution")
        await user.press("enter 3 4 enter")
        await user.sees("Unique")
        await user.sees("1#")
        assert user.document.puzzle.grid == ((1, 1), (34, 1))

    drive(script, size="2", kind="hitori")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs a terminal"),
        (["--size", "7"], "has no boxes"),
        (["--size", "99999"], "64"),
        (["--rule", "nonesuch"], "unknown rule"),
        (["--const", "a=1"], "unknown constant"),
        (["."], "not a plain file"),
        (["no/p.txt"], "no such folder"),
    ],
)
def test_refusals(words, message, capsys):
    assert main(["edit", *words]) == 2
    assert message in capsys.readouterr().err


def test_a_key_switches_between_true_candidates_and_a_players(root):
    puzzle = pz.load(root / "instances/sudoku/hard.txt")
    with open("p.txt", "w") as file:
        file.write(pz.convert(puzzle, "instance"))

    async def script(user):
        await user.press("g")
        await user.sees("Marks: easy")
        assert user.app.analyst.wait().candidates == pz.candidates(puzzle, up_to="easy").candidates
        await user.press("g g g g")
        assert user.app.analyst.wait().candidates == pz.candidates(puzzle).candidates
        assert "^q quit" in user.screen

    drive(script)


@pytest.mark.parametrize(
    ("kind", "line", "drawn"),
    [
        ("futoshiki", "less: r1c2 r1c1", ">"),
        ("calcudoku", "multiply 6: r1c1 r1c2", "┌6×─"),
        ("kakuro", "run 17: r1c2 r1c3", "\\17"),
        ("skyscrapers", "skyscrapers 3: r1c1-r1c3", "\n  3  │"),
    ],
)
def test_clues_are_added_drawn_saved_and_removed(kind, line, drawn):
    async def script(user):
        assert drawn not in user.screen
        await user.press("l")
        user.app.screen.query_one("Input").value = line
        await user.press("enter")
        await user.sees(drawn)
        assert "Not drawn" not in user.screen
        await user.press("s right x")
        assert drawn not in user.screen
        await user.press("u")
        assert drawn in user.screen

    drive(script, size="3", kind=kind)
    assert pz.load("p.txt").clues == pz.parse(f"kind: {kind}\nsize: 3\n{line}").clues


@pytest.mark.parametrize("line", ["nonsense", "lucky: r1c1", "room 1: r9c9", "const: no=1"])
def test_a_bad_line_changes_nothing(line):
    document = Document.open(None, {"kind": "heyawake"}, "2")
    document.add_line((1, 1), "regions: AB AB")
    with pytest.raises(pz.PuzzleError):
        document.add_line((1, 1), line)
    assert document.puzzle == Puzzle("heyawake", blank((2, 2)), regions=((1, 2), (1, 2)))


def test_stars_are_drawn_and_a_number_may_count_cells():
    async def stars(user):
        user.document.add_line((1, 1), "regions: BACC BBCC BBDD BDDD")
        await user.press("right")
        await user.sees("★")

    async def island(user):
        await user.press("1 2")
        assert user.document.value((1, 1)) == 12

    drive(stars, size="4", kind="star-battle")
    drive(island, size="4", kind="nurikabe")


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_file_that_we_saved_is_saved_over_without_a_question(kind):
    Document(PUZZLES[kind]).save("p.txt")
    document = Document.open("p.txt", {})
    assert (document.puzzle.grid, document.objection("p.txt")) == (PUZZLES[kind].grid, None)
    with open("p.txt", "a") as file:
        file.write("# a remark\n")
    assert "would be lost" in Document.open("p.txt", {}).objection("p.txt")


def test_the_drawing_follows_a_kind_file_that_is_broken_and_mended(write):
    rules = "shaded((1,1)).\n#show shaded/1.\n"

    async def script(user):
        await user.sees(".#")
        write("mine.lp", "shaded(")
        await user.sees("Cannot solve")
        write("mine.lp", "%! draw: stars\n" + rules)
        await user.sees("★")

    drive(script, size="2", kind=write("mine.lp", rules))


def test_a_changed_file_is_read_again_unless_work_would_be_lost(tmp_path):
    (tmp_path / "p.txt").write_text(UNIQUE)

    async def script(user):
        await user.press("down down down")
        (tmp_path / "p.txt").write_text("kind: hitori\n\n1 1\n2 3\n")
        await user.sees("2x2 Hitori")
        await user.press("7")
        (tmp_path / "p.txt").write_text(UNIQUE + "# remark\n")
        await user.sees("The file has changed")
        await user.press("ctrl+r")
        await user.sees("4x4 Sudoku")
        assert not user.document.unsaved
        await user.press("u")
        assert user.document.puzzle.grid == ((1, 1), (7, 3))

    drive(script)

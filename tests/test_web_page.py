"""The editor's page, in Chromium, against a server that the tests start."""

import subprocess
import sys
from itertools import permutations

import pytest
from conftest import ROOT
from web_user import Setter, expect

import pyclingo_puzzles as pz

UNIQUE = "kind: sudoku\n\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n"


@pytest.fixture(scope="module")
def tab(chromium, tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "p.txt"
    command = [sys.executable, "-m", "pyclingo_puzzles", "edit", path, "--size", "4"]
    server = subprocess.Popen(
        [*command, "--web", "--no-browser"], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    try:
        user = Setter(chromium.new_page(viewport={"width": 1300, "height": 860}))
        user.path, user.requests, address = path, [], server.stdout.readline().strip()
        user.page.on("request", lambda request: user.requests.append(request.url))
        user.visit(address)
        yield user
        assert all(url.startswith((address, "blob:", "data:")) for url in user.requests)
    finally:
        server.kill()


@pytest.fixture
def user(tab):
    yield tab
    assert tab.faults == []


def paste(user, text):
    user.button("Open link")
    user.page.fill("dialog textarea", text)
    user.button("Open", "dialog[open]")
    user.press("Escape Escape")


def empty(user, header="kind: sudoku"):
    paste(user, f"{header}\n\n" + ". . . .\n" * 4)
    user.sees("#verdict", "0 ")


def saved(user):
    user.save()
    return pz.load(user.path)


def saved_clues(user):
    return list(map(str, saved(user).clues))


def test_givens_conflict_repair_spare_and_path(user):
    empty(user)
    user.click("11")
    user.press("1 ArrowRight 1")
    user.verdict("none")
    assert user.texts(".conflicting button") == ["r1c1", "r1c2"]
    assert user.page.locator("#board .conflict").count() == 2
    user.button("2", "#repairs .chips:nth-child(2)")
    user.verdict("multiple")
    assert user.texts("#board .note")[:4] == ["3", "4", "3", "4"]
    for cell, digit in ("23", "2"), ("32", "3"), ("44", "4"):
        user.click(cell)
        user.press(digit)
    user.verdict("unique")
    user.sees("#graded", "Easy")
    puzzle = saved(user)
    assert puzzle.grid == ((1, 2, 0, 0), (0, 0, 2, 0), (0, 3, 0, 0), (0, 0, 0, 4))
    assert "r1c2 ×" in user.texts("#spare button")
    user.press("> >")
    second = pz.steps(puzzle).steps[1]
    user.sees("#step", second.reason)
    assert user.texts("#board .new") == [str(second.placed[0].value)]
    assert user.page.locator("#board .rests").count() == len(second.cells)
    user.button("r1c2 ×", "#spare")
    user.sees("#verdict", "4 givens")
    user.press("Control+z")
    user.sees("#verdict", "5 givens")
    user.press("Control+y")
    user.page.fill("#title", "Half typed")
    user.page.reload()
    user.sees("#verdict", "4 givens")
    expect(user.page).to_have_title("• Half typed")
    user.press("Control+z Control+z")  # the history outlives the tab too
    user.sees("#verdict", "5 givens")


def test_a_players_candidates(user):
    puzzle = pz.load(ROOT / "instances/sudoku/hard.txt")
    user.page.select_option("#candidates", "easy")
    paste(user, pz.convert(puzzle, "line"))
    left = [x for row in pz.candidates(puzzle, up_to="easy").candidates for x in row if x[1:]]
    expect(user.page.locator("#board .note")).to_have_text([str(v) for x in left for v in x])
    user.page.select_option("#candidates", "")
    user.sees("#marks", "1")
    assert left and not user.texts("#board .note")


def test_nothing_proved_of_the_last_grid_is_shown_after_a_key(user):
    paste(user, UNIQUE)
    user.verdict("unique")
    # Read in the same turn as the key, before any answer can have come.
    seen = user.page.evaluate("""() => {
        board.dispatchEvent(new KeyboardEvent("keydown", {key: "Delete", bubbles: true}));
        return [verdict.firstChild.textContent, marks.textContent, spare.textContent];
    }""")
    assert seen == ["Solving…", "", ""]


def test_each_shape_by_mouse(user):
    empty(user)
    user.click("11")
    user.press("4")
    user.tool("cage")
    user.drag("11 12 13")
    user.sees("#choices", "tried up to 12")
    totals = sorted({4 + a + b for a, b in permutations((1, 2, 3), 2)})
    assert user.texts("#choices button") == list(map(str, totals))
    user.button("9", "#choices")
    user.drag("23", shift=True)
    user.press("1 0")
    user.tool("thermometer")
    user.drag("41 32 33 34 33")
    user.button("Reverse")
    user.tool("less")
    user.click((2, 1.6))
    user.tool("white-dot")
    user.click((3.4, 4))
    user.click((3.6, 4))  # the same dot, from the other side
    user.tool("xv")
    user.click((4, 2.4))
    user.click((4, 2.4))
    user.tool("quadruple")
    user.click((2.45, 3.45))
    user.press("3 1")
    user.tool("sandwich")
    user.click("02")
    user.sees("#selection", "not placed yet")
    user.fill("#value", "0")
    user.tool("little-killer")
    user.click((2.7, 5))
    user.press("1")
    user.tool("skyscrapers")
    user.click("53")  # never given a value, so never placed
    assert saved_clues(user) == [
        "cage 10: r1c1 r1c2 r1c3 r2c3",
        "thermometer: r3c3 r3c2 r4c1",
        "less: r2c2 r2c1",
        "xv 5: r4c2 r4c3",
        "quadruple 1 3: r2c3 r2c4 r3c3 r3c4",
        "sandwich 0: r1c2 r2c2 r3c2 r4c2",
        "little-killer 1: r2c4 r1c3",
    ]
    user.tool(":givens")
    for place in "02", "35":
        user.click(place)
        user.press("Delete")
    user.sees("#verdict", "5 clues")


def test_by_keyboard_alone(user):
    empty(user)
    user.click("11")
    names = user.page.eval_on_selector_all("#tools button", "all => all.map(x => x.dataset.tool)")
    user.press("] " * names.index("cage") + "Shift+ArrowRight Shift+ArrowDown Enter 7")
    user.press("Escape Escape " + "[ " * (len(names) - names.index("thermometer")))
    user.press("ArrowDown Space ArrowDown ArrowRight Space Enter")
    assert saved_clues(user) == ["cage 7: r1c1 r1c2 r2c2", "thermometer: r3c2 r4c3"]
    user.page.focus("#board")
    user.press("Escape , Delete ArrowUp ArrowUp ArrowLeft , Backspace")
    assert saved_clues(user) == ["cage: r1c1 r1c2 r2c2"]


def test_save_as_and_a_file_that_goes(user):
    paste(user, UNIQUE)
    user.save()
    user.path.unlink()
    user.sees("#banner", "is gone")
    user.sees("#file", "unsaved")
    for name in "other.txt", user.path.name:
        user.button("Save as")
        user.fill("dialog input", name)
        user.sees("#notice", f"Saved {user.path.with_name(name)}")
        assert pz.load(user.path.with_name(name)) == pz.parse(UNIQUE)
    user.press("Control+Shift+s")
    user.fill("dialog input", "other.txt")
    user.sees("#question", "already exists")
    user.button("Cancel", "dialog[open]")


def test_kind_size_regions_and_finishing(user):
    empty(user)
    user.tool(":regions")
    user.drag("12 13")
    user.sees("#trouble", "has 5 cells, not 4")
    user.drag("23 22")
    user.verdict("multiple")
    assert saved(user).regions[:2] == ((1, 1, 1, 2), (1, 2, 2, 2))
    user.page.select_option("#kind", "heyawake")
    user.fill("#size", "2x3")
    user.sees("#tools", "Room")
    expect(user.page.locator("#board")).to_have_attribute("viewBox", "0 0 200 160")
    user.drag("11 22")
    user.drag("13 23")
    user.tool("room")
    user.click("22")
    user.sees("#choices", "tried up to")
    assert user.texts("#choices button") == ["0", "1"]  # two would cut a corner off
    user.press("1")
    assert saved_clues(user) == ["room 1: r2c2"]
    empty(user)
    user.click("22")
    user.press("3")
    user.page.select_option("#grade", "easy")
    user.button("Finish it for me")
    user.sees("#notice", "Finished")
    user.verdict("unique")
    assert saved(user).grid[1][1] == 3 and pz.grade(pz.load(user.path)).grade == "easy"


def test_a_rule_of_ones_own_gets_a_tool_and_its_faults_are_shown(user):
    rule = user.path.with_name("<i>mine.lp")
    text = """% <img src=x onerror=alert(1)> The two cells multiply to the number.
%! clue: product N: CELL CELL
%! draw: black-dot
:- clue(I,product), clue_value(I,1,P), clue_cell(I,1,X), clue_cell(I,2,Y),
   value(X,V), value(Y,W), V*W != P."""
    rule.write_text(text)
    empty(user)
    user.fill("#title", "<b>Mine</b>")
    user.page.select_option("#add-rule", ":file")
    user.fill("dialog input", str(rule))
    user.tool("product")
    user.drag("11 12")
    user.sees("#choices", "tried up to")
    assert user.texts("#choices button") == ["2", "3", "4", "6", "8", "12"]
    user.press("1 2")
    user.verdict("multiple")
    user.sees("#words", "<img src=x")
    rule.write_text(text + "\n:- broken(")
    user.sees("#trouble", "<i>mine.lp:6")
    assert "12" in user.texts("#drawing text")
    rule.write_text(text.replace("V*W", "V+W"))
    user.verdict("none")
    assert saved(user).title == "<b>Mine</b>" == user.page.title()
    assert user.page.locator("img, i").count() == 0


def test_a_changed_file_is_offered_and_not_overwritten(user):
    empty(user)
    user.save()
    user.click("11")
    user.press("2")
    user.path.write_text(UNIQUE)
    user.sees("#banner", "has changed on disk")
    user.press("Control+s")
    user.sees("dialog[open]", "changed by something else")
    user.button("Cancel")
    assert user.path.read_text() == UNIQUE
    user.button("Reload it")
    user.verdict("unique")
    expect(user.page.locator("#banner")).to_be_hidden()
    user.button("Undo")
    assert saved(user).grid[0] == (2, 0, 0, 0)


def test_links_go_in_and_out_and_files_come_down(user):
    puzzle = pz.parse(UNIQUE.replace("\n\n", "\ncage 3: r1c1 r1c2\n\n"))
    paste(user, pz.convert(puzzle, "fpuzzles"))
    user.sees("#verdict", "4 givens · 1 clue")
    user.button("Export")
    assert user.download("PDF").read_bytes().startswith(b"%PDF")
    assert user.download("SVG").read_text() == pz.convert(puzzle, "svg")
    assert user.download("A page to play").read_text() == pz.convert(puzzle, "html")
    user.button("puzz.link link")
    user.sees("dialog .error", "cannot hold")
    user.button("SudokuPad link")
    assert pz.parse(user.page.input_value("dialog textarea")) == puzzle
    user.button("Close", "dialog[open]")
    user.button("Open link")
    user.page.fill("dialog textarea", "nonsense")
    user.button("Open", "dialog[open]")
    user.sees("dialog[open] .error", "the pasted text")
    user.button("Cancel", "dialog[open]")
    user.sees("#verdict", "4 givens · 1 clue")


def test_a_click_takes_what_is_drawn_under_it(user):
    clues = "sandwich 5: r2c1-r2c4\nthermometer: r2c2 r2c3\nlittle-killer 6: r1c2-r3c4"
    paste(user, f"size: 4\n{clues}")
    user.sees("#verdict", "3 clues")
    for place, name in ((2, 2), "Thermometer"), ((2, 0), "Sandwich"), ((0, 1), "Little killer"):
        user.page.mouse.dblclick(*user._at(place))
        user.sees("#selection h2", name)
    user.press("Delete")
    assert saved_clues(user) == ["sandwich 5: r2c1 r2c2 r2c3 r2c4", "thermometer: r2c2 r2c3"]


def test_a_typed_sum_goes_to_its_own_clue(user):
    paste(user, "size: 4\ncage 3: r1c1 r1c2\ncage 7: r4c3 r4c4")
    user.tool("cage")
    user.click("11")
    user.page.click("#value")
    user.page.keyboard.type("4")
    user.click("44")
    user.page.click("#value")
    user.page.keyboard.type("9")
    user.press("Escape")
    assert saved_clues(user) == ["cage 4: r1c1 r1c2", "cage 7: r4c3 r4c4"]
    user.press("1 4 1 5")
    assert saved_clues(user)[1] == "cage 15: r4c3 r4c4"
    user.press("Control+z")
    expect(user.page.locator("#value")).to_have_value("14")


def test_menus_and_dialogs_keep_to_themselves(user):
    paste(user, UNIQUE)
    user.page.focus("#add-rule")
    user.page.select_option("#add-rule", "diagonals")
    user.press("ArrowDown ArrowDown")
    assert saved(user).rules == ("diagonals",)
    user.page.select_option("#kind", "star-battle")
    user.sees("#notice", "The new kind left out some numbers and the rules")
    expect(user.page.locator("#tools [aria-pressed=true]")).to_contain_text("Regions")
    user.page.select_option("#kind", "kakuro")
    user.sees("#verdict", "Nothing to solve yet")
    user.button("Open link")
    user.page.fill("dialog textarea", "1 2\n3 4 5")
    user.button("Open", "dialog[open]")
    user.sees("dialog[open] .error", "the pasted text:2")
    expect(user.page.locator("dialog textarea")).to_have_value("1 2\n3 4 5")
    user.button("Cancel", "dialog[open]")


def test_finishing_what_is_unique_adds_no_step_and_outlives_a_title(user):
    paste(user, UNIQUE)
    user.verdict("unique")
    user.button("Finish it for me")
    user.fill("#title", "Meanwhile")
    user.sees("#notice", "unique already")
    assert saved(user).title == "Meanwhile"


def test_the_path_shows_a_players_candidates(user):
    paste(user, UNIQUE)
    user.verdict("unique")
    user.press(">")
    grid, placed = pz.parse(UNIQUE).grid, dict(pz.steps(pz.parse(UNIQUE)).steps[0].placed)
    every = [(r, c) for r in range(4) for c in range(4)]

    def seen(r, c):
        near = (
            x for x in every if r == x[0] or c == x[1] or (r // 2, c // 2) == (x[0] // 2, x[1] // 2)
        )
        return {grid[s][d] for s, d in near}

    empty = [(r, c) for r, c in every if not grid[r][c] and (r + 1, c + 1) not in placed]
    left = [str(value) for cell in empty for value in {1, 2, 3, 4} - seen(*cell)]
    assert sorted(user.texts("#board .note")) == sorted(left)

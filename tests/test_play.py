"""The page to play on: what it says, and playing it in Chromium at a phone's width."""

import html
import re
import shutil
from dataclasses import replace

import pytest
from conftest import ROOT

import pyclingo_puzzles as pz

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SUDOKU = pz.Puzzle("sudoku", ((0, 2, 0, 0), (4, 3, 0, 1), (3, 0, 0, 0), (0, 0, 0, 4)))
ANSWER = (1, 2, 4, 3), (4, 3, 2, 1), (3, 4, 1, 2), (2, 1, 3, 4)
HITORI = pz.load(ROOT / "instances/hitori/example.txt")  # r2c1, r2c3, r3c4 and r4c1 are shaded
KINDS = {
    "kuromasu": "2 .\n3 2",
    "nurikabe": "1 . 1\n. . .\n1 . 1",
    "heyawake": "size: 2x2\nregions:\na b\nb b\nroom 1: r1c1\nroom 0: r1c2",
    "star-battle": "size: 4x4\nconst: stars=1\nregions:\nb a b b\nb b b b\nc c d d\nc c d d",
    "futoshiki": "size: 2x2\nless: r1c1 r1c2",
    "calcudoku": "size: 2x2\nadd 4: r1c1 r1c2 r2c2\nadd 2: r2c1",
    "skyscrapers": "size: 2x2\nskyscrapers 2: r1c1 r1c2",
    "kakuro": "size: 2x2\nrun 3: r1c1 r1c2\nrun 4: r1c1 r2c1",
}


def rules(puzzle, **options):
    listed = re.search(r"(?s)<ul>(.*)</ul>", pz.convert(puzzle, "html", **options))[1]
    return html.unescape(re.sub(r"(?s)<svg.*?</svg>|<.*?>", " ", listed))


def test_the_rules_are_this_puzzles(write):
    own = write("own.lp", "% No digit is over {most}.\n#const most=9.\n:- value(_,V), V > most.")
    line = pz.Clue("whispers", ((1, 2), (1, 3)))
    said = rules(replace(SUDOKU, clues=(line,)), rules=[own], const={"most": 4})
    assert "every row, column and box" in said and "No digit is over 4." in said
    assert "dotted line differ by at least 2." in said  # green on the Sudoku sites
    said = rules(SUDOKU, rules=["% No digit is over 9.\n#const most=9."], const={"most": 4})
    assert "most is 4, not 9." in said
    assert "A is 1, B is 2 and D is 4." in rules(replace(SUDOKU, alphabet="ABCD"))


def test_clues_that_the_drawing_leaves_in_doubt_are_named(write):
    own = write("twin.lp", "% Twins are equal.\n:- clue(I,twin), clue_cell(I,3,_).")
    cages = pz.Clue("cage", ((1, 1), (1, 2)), (3,)), pz.Clue("cage", ((1, 2), (1, 3)), (6,))
    said = rules(replace(SUDOKU, clues=(*cages, pz.Clue("twin", ((2, 4), (1, 1))))), rules=[own])
    assert "The total of r1c2 and r1c3 is 6." in said and "twin: r2c4 r1c1." in said


def test_an_edit_to_our_rules_is_told(edited):
    folder = edited("rules/cage.lp", "\n\n", "\n\nchanged.\n")
    puzzle = replace(SUDOKU, clues=(pz.Clue("cage", ((1, 1), (1, 2)), (3,)),))
    assert "The setter made changes" in rules(puzzle, encodings=folder)
    path = folder / "rules/cage.lp"
    path.write_text(path.read_text().replace("Digits do not repeat", "Digits may repeat", 1))
    said = rules(puzzle, encodings=folder)
    assert "may repeat" in said and "do not repeat" not in said and "setter" not in said
    with (folder / "sudoku.lp").open("a") as file:
        file.write("also_changed.")
    assert "The setter made changes" in rules(puzzle, encodings=folder)


@pytest.mark.parametrize(
    ("puzzle", "options", "cause"),
    [
        (replace(SUDOKU, grid=((0,) * 4,) * 4), {}, "several solutions"),
        (replace(SUDOKU, grid=((1,) * 4,) * 4), {}, "no solution"),
        (SUDOKU, {"rules": [":- value((1,1),2)."]}, "says them in words"),
        (pz.Puzzle("sudoku", ((0,) * 25,) * 25), {"timeout": 0}, "time ran out"),
    ],
)
def test_a_page_that_could_mislead_is_refused(puzzle, options, cause):
    with pytest.raises(pz.PuzzleError, match=cause):
        pz.convert(puzzle, "html", **options)


def test_the_source_does_not_show_the_solution():
    puzzle = pz.load(ROOT / "instances/sudoku/easy.txt")
    figures = re.sub(r"\D", "", pz.convert(puzzle, "html"))
    assert not any("".join(map(str, row)) in figures for row in pz.solve(puzzle).solutions[0])


def test_several_puzzles_go_to_a_folder(cli, tmp_path):
    names = [ROOT / "instances/hitori/example.txt", ROOT / "instances/sudoku/6x6.txt"]
    assert cli("convert", *names, "--to", "html", "-o", f"{tmp_path}/").code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["6x6.html", "example.html"]
    assert "-o FOLDER/" in cli("convert", *names, "--to", "html").err


@pytest.fixture(scope="module")
def phone():
    api = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        size = {"width": 360, "height": 740}
        yield browser.new_context(viewport=size, has_touch=True, offline=True).new_page()
        browser.close()


class Solver:
    """Finds the cells as a person does: inside the heaviest frame of the drawing."""

    def __init__(self, page, size):
        self.page, self.size, self.press = page, size, page.keyboard.press

    def at(self, r, c):
        x, y, width, height = self.page.evaluate(
            """() => [...document.querySelectorAll("#board path[stroke]")]
                .map((path) => path.getBoundingClientRect()).sort((a, b) => b.width - a.width)
                .map((box) => [box.right, box.bottom, box.width, box.height])[0]"""
        )
        rows, columns = self.size
        return x - (columns - c + 0.5) * width / columns, y - (rows - r + 0.5) * height / rows

    def tap(self, r, c):
        self.page.touchscreen.tap(*self.at(r, c))

    def push(self, name):
        self.page.locator(f'button:text-is("{name}")').dispatch_event("click")

    def sees(self, name):
        return self.page.locator(f"#board .{name}").all_text_contents()

    @property
    def status(self):
        return self.page.text_content("#status")


@pytest.fixture
def play(phone, tmp_path):
    """Every page is written to the same file. None may fetch anything or raise an error."""
    path, faults = tmp_path / "page.html", []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda asked: asked.url == path.as_uri() or faults.append(asked.url),
    }

    def play(puzzle, **options):
        path.write_text(pz.convert(puzzle, "html", **options), "ascii")
        phone.goto(path.as_uri())
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        return Solver(phone, puzzle.size)

    for event, listener in listeners.items():
        phone.on(event, listener)
    yield play
    phone.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
    assert faults == []


def test_digits_notes_undo_and_check(play):
    me = play(SUDOKU)
    me.tap(1, 2)
    me.push("4")
    assert me.sees("digit") == []  # a given stays
    me.tap(1, 1)
    me.push("Pencil")
    me.push("3")
    me.push("Pencil")
    me.press("Shift+Digit2")
    me.push("Check")
    assert me.sees("note") == ["2", "3"] and me.status.startswith("No mistakes")
    me.push("3")
    me.push("Check")
    assert (me.status, me.sees("wrong")) == ("1 mark is wrong. Show", [])
    me.push("Show")
    box = me.page.locator("#board .wrong").bounding_box()
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(
        me.at(1, 1), abs=3
    )
    me.page.reload()
    assert me.sees("digit") == ["3"]
    me.push("Undo")
    assert (me.sees("digit"), me.sees("note")) == ([], ["2", "3"])
    me.press("Control+y")
    assert me.sees("digit") == ["3"]
    for (r, c), value in pz.puzzle.entries(ANSWER):
        assert me.status != "Solved!" or (r, c) == (4, 4)
        me.tap(r, c)
        me.press(str(value))
    assert me.status == "Solved!"


def test_shading_by_touch_and_mouse(play):
    me = play(HITORI)
    mouse = me.page.mouse
    mouse.move(*me.at(1, 1))
    mouse.down(button="right")
    mouse.move(*me.at(1, 4))
    mouse.up(button="right")
    assert len(me.sees("ring")) == 4
    me.push("Undo")
    assert me.sees("ring") == []
    for cell in (2, 1), (2, 3), (3, 4), (4, 1):
        assert me.status == ""
        me.tap(*cell)
    assert me.status == "Solved!" and sorted(me.sees("on-shade")) == ["1", "2", "3", "4"]
    me.tap(4, 1)
    me.press("Enter")
    assert me.status == "1 mark is wrong. Show"
    me.tap(4, 1)
    assert (len(me.sees("shade")), me.sees("ring")) == (3, [])


def test_progress_belongs_to_one_puzzle(play):
    marked = replace(SUDOKU, marks=(pz.Entry((1, 3), 4),))
    me = play(marked)
    me.press("1")
    assert sorted(me.sees("digit")) == ["1", "4"]
    assert play(SUDOKU).sees("digit") == []
    assert play(marked, rules=["% Be quick.\na."]).sees("digit") == ["4"]
    assert sorted(play(marked).sees("digit")) == ["1", "4"]
    me.push("Clear the grid")
    me.page.reload()
    assert me.sees("digit") == []
    me = play(replace(HITORI, marks=(pz.Entry((2, 1), 1), pz.Entry((1, 1), 0))))
    assert (len(me.sees("shade")), len(me.sees("ring"))) == (1, 1)


@pytest.mark.parametrize("kind", [*KINDS, "own"])
def test_every_kind_can_be_solved_by_keyboard(play, write, kind):
    own = (
        "% Number the diagonal.\nvalue((R,R),R) :- grid(N,N), R = 1..N.\n"
        ":- given(X,V), not value(X,V).\n#show value/2."
    )
    named = kind if kind in KINDS else write("own.lp", own)
    puzzle = pz.parse(f"kind: {named}\n{KINDS.get(kind, 'size: 2x2')}")
    me, answer = play(puzzle), pz.solve(puzzle).solutions[0]
    shades = kind in ("kuromasu", "nurikabe", "heyawake", "star-battle")
    assert me.status == ""
    for row in answer:
        for value in row:
            if value:
                me.press("x" if shades else str(value))
            me.press("ArrowRight")
        me.press("ArrowDown")
    assert me.status == "Solved!"
    mark = "token" if kind == "star-battle" else "shade" if shades else "digit"
    assert len(me.sees(mark)) == sum(bool(value) for row in answer for value in row)


@pytest.mark.parametrize(("alphabet", "keys"), [("", "12"), ("0123456789AB", "b")])
def test_values_above_nine(play, alphabet, keys):
    full = [[(r % 3 * 4 + r // 3 + c + 11) % 12 + 1 for c in range(12)] for r in range(12)]
    full[0][0] = 0  # 12 goes there
    me = play(pz.Puzzle("sudoku", tuple(map(tuple, full)), alphabet=alphabet))
    me.page.keyboard.type(keys)
    assert (me.sees("digit"), me.status) == ([keys.upper()], "Solved!")
    me.push("Undo")
    assert me.sees("digit") == []
    before = me.at(1, 2)[0] - me.at(1, 1)[0]
    me.push("Zoom")
    assert me.at(1, 2)[0] - me.at(1, 1)[0] > before * 1.3


def test_a_clue_in_the_middle_of_a_cell_makes_room(play):
    me = play(replace(SUDOKU, clues=(pz.Clue("allowed", ((1, 1),), (1, 3, 4)),)))
    me.press("1")
    clue = me.page.locator('#board text:text-is("1 3 4")').bounding_box()
    assert clue["y"] + clue["height"] < me.at(1, 1)[1]
    assert not me.page.is_visible('#board text:text-is("1 3")')


def test_users_text_stays_text(play, write):
    text = '</script><img src=x onerror="alert(1)"> &amp; $title <!-- 数独'
    kind = (ROOT / "asp/hitori.lp").read_text().split("\n", 2)[2]
    own = write("own.lp", f"% {text}\n%! cells called: {text}, {text}\n{kind}")
    page = play(replace(HITORI, kind=own, title=text, author=text)).page
    assert page.title() == page.text_content("h1") == page.text_content("li") == text
    assert page.text_content("#keys button") == text
    assert text in page.text_content("header p") and page.locator("img").count() == 0


def test_it_plays_on_where_nothing_can_be_kept(play):
    me = play(SUDOKU)
    me.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    me.press("1")
    assert me.sees("digit") == ["1"] and me.page.is_visible("#unsaved")


def test_notes_and_slow_digits_on_a_large_grid(play):
    full = [[(r % 4 * 4 + r // 4 + c + 9) % 16 + 1 for c in range(16)] for r in range(16)]
    full[0][0] = 0  # 10 goes there
    me = play(pz.Puzzle("sudoku", tuple(map(tuple, full))))
    me.push("Pencil")
    me.page.keyboard.type("123c")
    assert me.sees("note") == ["1", "2", "3", "12"]
    me.page.reload()
    assert me.page.get_attribute("#pencil", "aria-pressed") == "true"
    me.push("Pencil")
    me.press("1")
    me.page.evaluate("() => { const now = Date.now(); Date.now = () => now + 5000 }")
    me.press("0")
    assert me.status == "Solved!"
    me.push("Pencil")
    me.push("5")
    assert me.sees("digit") == ["10"]


def test_a_second_tap_on_check_gives_nothing_away(play):
    me = play(SUDOKU)
    me.press("3")
    me.push("Check")
    me.push("Check")
    assert me.sees("wrong") == []


def test_small_text_is_offered_a_zoom(play):
    assert play(pz.generate("sudoku", clues=["cage"], seed=1).source).page.is_visible("#zoom")
    assert not play(SUDOKU).page.is_visible("#zoom")


def test_a_hint_comes_press_by_press(play):
    me, first = play(SUDOKU), pz.steps(SUDOKU).steps[0]
    assert first.reason not in me.page.content()
    me.press("3")
    me.push("Hint")
    assert (len(me.sees("wrong")), me.sees("look")) == (1, [])
    me.press("Delete")
    me.push("Hint")
    assert len(me.sees("look")) == len(first.cells) and not me.page.text_content("#hinted")
    me.push("Hint")
    assert first.reason in me.page.text_content("#hinted") and me.sees("digit") == []
    me.push("Hint")
    assert me.sees("digit") == [str(entry.value) for entry in first.placed]
    me.push("Hint")
    me.push("Hint")
    assert first.reason not in me.page.text_content("#hinted")


@pytest.mark.parametrize("path", sorted(ROOT.glob("instances/kinds/*.txt")), ids=lambda x: x.stem)
def test_hints_alone_solve_every_kind_and_each_has_a_reason(play, path):
    said = play(pz.load(path)).page.evaluate("""() => {
        const said = [];
        for (let k = 0; k < 900 && !document.querySelector(".solved"); k++) {
            document.getElementById("hint").click();
            said.push(hinted.textContent + document.getElementById("status").textContent);
        }
        return said;
    }""")
    assert said[-1] == "Solved!"
    assert not any("mistake." in text or "No short reason" in text for text in said)

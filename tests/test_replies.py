"""Answers in free text, and puzzles as text and pictures for those who answer."""

import io
import json
from itertools import groupby
from pathlib import Path

import pytest
import rich.console
from PIL import Image

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli import main

KINDS = Path(__file__).parents[1] / "instances" / "kinds"
EXAMPLES = {path.stem: path for path in sorted(KINDS.glob("*.txt"))}
SUDOKU = ". . 3 .\n3 . . 2\n. 1 . .\n4 . . 1"
ROWS = ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]
GRID = "\n".join(ROWS)
LISTS = [list(map(int, row.split())) for row in ROWS]
TABLE = "\n".join(f"| {row.replace(' ', ' | ')} |" for row in ROWS)


@pytest.mark.parametrize(
    "reply",
    [
        GRID,
        f"The puzzle is\n{SUDOKU}\nso r1c1 = 1, and we get:\n```\n{GRID}\n```\nDone, in 4 steps.",
        f"First try:\n{GRID.replace('1', '2')}\n\nNo. Rather:\n\n{GRID}\n",
        f"<answer>\n{GRID}\n</answer>\nThe puzzle was\n{SUDOKU}",
        "<answer>1234341221434321</answer>",
        "<answer>1234/3412/2143/4321</answer>",
        "\n".join(f"**Row {k}:** {row.replace(' ', ', ')}." for k, row in enumerate(ROWS, 1)),
        "\n".join(f"- Row {k}: [{row}]" for k, row in enumerate(ROWS, 1)),
        f"| C1 | C2 | C3 | C4 |\n|---|---|---|---|\n{TABLE}",
        f"| 1 | 2 | 3 | 4 |\n|:-:|:-:|:-:|:-:|\n{TABLE}",
        "| | A | B | C | D |\n|--|--|--|--|--|\n"
        + "\n".join(f"| **{k}** {row}" for k, row in enumerate(TABLE.split("\n"), 1)),
        "1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 1",
        "12 34\n34 12\n\n21 43\n43 21\n",
        f"The answer is: {LISTS}.",
        json.dumps({"answer": LISTS}),
        "\\begin{bmatrix}\n"
        + " \\\\\n".join(x.replace(" ", " & ") for x in ROWS)
        + "\n\\end{bmatrix}",
        GRID.replace("\n", "\r\n"),
    ],
)
def test_the_last_grid_is_found(reply):
    result = pz.check(pz.parse(SUDOKU), reply)
    assert (result.status, result.complete) == ("valid", True)
    wrong = pz.check(pz.parse(SUDOKU.replace(". . 3 .", "2 . 3 .")), reply)
    assert wrong.status == "broken"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "no grid with 4 rows"),
        ("\n".join(ROWS[:3]), "no grid with 4 rows"),
        (GRID + "\n1 2 3 4", "no grid with 4 rows"),
        (GRID.replace("1 2 3 4", "7 2 3 4"), "r1c1"),
        (GRID.replace("1 2 3 4", "9999999 2 3 4"), "r1c1"),
        (GRID.replace("1 2 3 4", ". 2 3 4"), "leaves cells empty"),
        (SUDOKU, "leaves cells empty"),
    ],
)
def test_a_bad_answer_is_broken(reply, cause):
    result = pz.check(pz.parse(SUDOKU), reply)
    assert result.status == "broken"
    assert cause in result.violations[0].message


def areas(result):
    """A name for each cell, by flooding up to the borders. What reaches the rim is 0."""
    rows, columns = result.source.size
    walls, name = set(result.borders[0]), {}
    has_rim = any(0 in a for a, _ in walls)
    every = [(r, c) for r in range(rows + 2) for c in range(columns + 2)]
    every = [x for x in every if has_rim or (0 < x[0] <= rows and 0 < x[1] <= columns)]
    for start in every:
        todo, new = [start], len(set(name.values())) + (not has_rim)
        while todo:
            if (x := todo.pop()) in every and x not in name:
                name[x] = new
                near = [(x[0] + a, x[1] + b) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))]
                todo += [y for y in near if tuple(sorted((x, y))) not in walls]
    return [[name[r + 1, c + 1] for c in range(columns)] for r in range(rows)]


def as_asked(result):
    """In the form that the text format asks for."""
    grid = areas(result) if result.borders and result.borders[0] else result.solutions[0]
    shown = {"binairo": " 01"}.get(result.kind)
    is_shading = max(map(max, grid)) == 1 and result.kind != "slitherlink"
    word = shown.__getitem__ if shown else ".#".__getitem__ if is_shading else str
    text = "\n".join(" ".join(map(word, row)) for row in grid)
    sides = [(side, len(list(same))) for side, same in groupby(next(iter(result.lines), ()))]
    listed = ", ".join(f"r{r}c{c}{'-='[n - 1]}r{s}c{d}" for ((r, c), (s, d)), n in sides)
    return f"I think that it is\n\n{text}\n\n{listed}\n\nI hope so."


@pytest.mark.parametrize("kind", EXAMPLES)
def test_each_kind_is_stated_and_its_answer_is_marked(kind):
    puzzle = pz.load(EXAMPLES[kind])
    result, stated = pz.solve(puzzle), pz.convert(puzzle, "text")
    assert "Answer with" in stated
    assert all(clue.typed in stated for clue in puzzle.clues)
    console = rich.console.Console(file=io.StringIO(), width=200)
    console.print(result)
    printed = console.file.getvalue().partition("status:")[0]
    assert [pz.check(puzzle, x).status for x in (as_asked(result), printed)] == ["valid"] * 2
    assert pz.check(puzzle, stated).status == "broken"


@pytest.mark.parametrize(
    "reply",
    [
        "r1c1 -> r1c3 -> r3c3 -> r3c1 -> r1c1",
        "(1,1)-(1,3)\n(1,3)-(3,3)\n(3,1)-(3,3)\n(1,1)-(3,1)",
        "[[[1,1],[1,3]], [[1,3],[3,3]], [[3,1],[3,3]], [[1,1],[3,1]]]",
        "┌ ─ ┐\n│ . │\n└ ─ ┘",
    ],
)
def test_a_loop_is_listed_or_drawn(reply):
    assert pz.check(pz.parse("b..\n...\n...", kind="masyu"), reply).status == "valid"
    assert pz.check(pz.parse("w..\n...\n...", kind="masyu"), reply).status == "broken"


def test_the_command_marks_a_file_and_a_result_has_its_record(tmp_path, capsys):
    (puzzle := tmp_path / "p.txt").write_text(SUDOKU)
    (answer := tmp_path / "a.md").write_text(f"Here:\n{TABLE}", "utf-16")
    assert main(["check", str(puzzle), "--answer", str(answer), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == pz.check(pz.load(puzzle), TABLE).record()
    answer.write_text("I give up")
    assert main(["check", str(puzzle), "--answer", str(answer)]) == 1


def test_a_png_has_the_drawing():
    picture = Image.open(io.BytesIO(pz.convert(pz.parse(SUDOKU), "png"))).convert("L")
    assert picture.width == picture.height > 300
    assert picture.getextrema() == (0, 255)

"""Whatever we write or show reads back as the same puzzle, and no text breaks a reader."""

import random
from dataclasses import replace

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.cli.output import _ASCII
from pyclingo_puzzles.formats.alphabets import ALPHABETS
from pyclingo_puzzles.formats.common import Hints, finished
from pyclingo_puzzles.formats.reading import read_text
from pyclingo_puzzles.formats.writing import FORMATS, write
from pyclingo_puzzles.kinds.sudoku import usual_box
from pyclingo_puzzles.puzzle import cells, entries, rows_of
from pyclingo_puzzles.render import terminal

WRITERS = [name for name, form in FORMATS.items() if form.module != "fpuzzles_out"]
TITLES = [
    "a: b",
    "# x",
    "1 2 3",
    "%* open",
    "*% :- a.",
    '"q"',
    "５×５ ½",
    "4x4:1234",
    "1" * 81,
    "--",
]
TITLES += ["https://puzz.link/p?hitori/4/4/2413224113431124", "r1c1 r1c2", "a, b,", "[Solution]"]
PIECES = [
    *"0123456789 \t\n\n.,;:|-+#*()[]{}\"'%/@=_xBr²٣\0\x1b│─",
    *("99999999999", "..", "\n\n", "size: ", "kind: hitori\n", "status: none (", "null", "1e999"),
    *(
        "columns 2-3\n",
        "columns 1-1\n",
        "box: 0x0\n",
        "regions: ",
        "alphabet: A-P\n",
        "r0c0",
        ",,,,",
    ),
]


def random_puzzle(rng):
    if rng.random() < 0.5:
        size = rng.choice([1, 2, 3, 4, 5, 9, 16]), rng.choice([1, 2, 3, 4, 6, 9, 16, 81])
        low, high = rng.choice([0, 1, 1, 1]), rng.choice([2, max(size), max(size), 40, 2000])
        values = [rng.randint(low, high) for _ in cells(size)]
        puzzle = pz.Puzzle("hitori", rows_of(values, size[1]))
    else:
        side, share = rng.choice([1, 4, 4, 6, 8, 9, 9, 12, 16, 25]), rng.choice([0, 0.02, 0.4, 1])
        values = [rng.randint(1, side) * (rng.random() < share) for _ in range(side * side)]
        puzzle = pz.Puzzle("sudoku", rows_of(values, side))
        if side > 9:
            puzzle = replace(puzzle, alphabet=rng.choice(["", *ALPHABETS.values()]))
        if rng.random() < 0.1:
            puzzle = replace(puzzle, box=rng.choice([(1, side), usual_box(side)[::-1]]))
        elif rng.random() < 0.1:
            numbers = rng.sample([k % side + 1 for k in range(side * side)], side * side)
            puzzle = replace(puzzle, regions=rows_of(numbers, side))
    top = 1 if puzzle.kind == "hitori" else len(puzzle.grid)
    free = [cell for cell, value in entries(puzzle.grid) if puzzle.kind == "hitori" or not value]
    extras = {
        "title": rng.choice(TITLES),
        "rules": tuple(rng.sample(["diagonals", "dutch-neighbors", "my rule.lp"], 2)),
        "const": (("gap", rng.choice(["3", "-1", "(1,2)", '"a. b"'])),),
        "clues": (pz.Clue("cage", tuple(rng.choices(cells(puzzle.size), k=3)), (7, -1)),),
        "marks": tuple(pz.Entry(cell, rng.randint(1, top)) for cell in free if rng.random() < 0.3),
    }
    chosen = {key: value for key, value in extras.items() if rng.random() < 0.12}
    return finished(replace(puzzle, **chosen), Hints())


def read(text):
    return list(read_text(text, "f", Hints()))


def held(puzzle, to):
    """The puzzle without what the format is documented to leave out."""
    if FORMATS[to].holds_marks:
        return puzzle
    shading = puzzle.kind == "hitori" and to in ("rows", "singles")
    return replace(puzzle, title="", marks=puzzle.marks if shading else ())


@pytest.mark.parametrize("to", WRITERS)
def test_writers_round_trip_or_refuse(to, seed=2):
    rng, written = random.Random(seed), []
    for _ in range(1000 if to == "singles" else 150):
        puzzle = random_puzzle(rng)
        try:
            text = write(puzzle, to)
        except pz.PuzzleError as error:
            assert "cannot hold" in str(error) and not FORMATS[to].holds_marks
            continue
        assert read(text) == [held(puzzle, to)], text
        # A full Sudoku right after its own puzzle is taken for that puzzle's solution.
        if puzzle.kind == "hitori" or not all(map(all, puzzle.grid)):
            written.append((held(puzzle, to), text))
    assert len(written) > 10
    if (between := FORMATS[to].between) is not None:
        puzzles, texts = zip(*written)
        assert read(between.join(texts)) == list(puzzles)


def mutated(rng, text):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        stop = start + rng.choice([0, 0, 1, 1, 3, 30, len(text)])
        text = text[:start] + rng.choice([*PIECES, "", text[start:stop] * 2]) + text[stop:]
    return text


def test_no_text_breaks_a_reader():
    rng, texts = random.Random(0), ["pzprv3\nsudoku\n1\n.\n1\n", "4j:p,dbda_a_a_a_", "1,2\n,3\n"]
    while len(texts) < 150:
        puzzle = random_puzzle(rng)
        if max(puzzle.size) < 10:
            try:
                texts.append(write(puzzle, rng.choice(WRITERS)))
            except pz.PuzzleError:
                continue
    for _ in range(4000):
        text = mutated(rng, rng.choice(texts))
        found = list(read_text(text, "f", Hints(rng.choice([None, None, "hitori", "sudoku"]))))
        assert found, text
        for item in found:
            assert isinstance(item, pz.Failure) or finished(item, Hints()) == item, text


def shown(result, room=None, paint="{}"):
    lines = terminal.lines(result, room)
    return "".join("".join(paint.format(text) for text, _ in line) + "\n" for line in lines)


SIXTEEN = "".join(
    "123456789ABCDEFG"[(4 * r + r // 4 + c) % 16] if (r + c) % 5 else "."
    for r in range(16)
    for c in range(16)
)
SHOWN = [
    "2 4 1 3\n2 2 4 1\n1 3 4 3\n1 1 2 4",
    "kind: hitori\n1",
    "1 1 2 3 12 5 6 7 8 9 10 11",
    "size: 3x1\n12\n12\n3",
    "size: 3x2\n3 2\n11 11\n12 13",
    "kind: hitori\n1 . 1\n1 1 1\n1 1 1",
    "1..4.4....1.3..2",
    "11..............",
    "title: a │ b\nrules: dutch-neighbors\nconst: gap=2\nsize: 4",
    "regions: AAAB CABB CCDB CDDD\ncage 3: r1c1 r1c2\nsize: 4",
    "box: 3x2\nsize: 6",
    SIXTEEN,
]


@pytest.mark.parametrize("text", SHOWN, ids=lambda text: text[:20])
def test_terminal_output_pastes_back(text):
    puzzle = pz.parse(text)
    tools = [pz.solve, pz.check, pz.steps, pz.explain][: 2 if len(puzzle.grid) > 4 else 4]
    results = [tool(puzzle) for tool in tools] + [pz.solve(puzzle, limit=3)]
    for room in (None, 40, 16, 9):
        texts = [shown(result, room) for result in results]
        texts += [text.translate(_ASCII) for text in texts if not puzzle.title]
        texts += [shown(results[0], room, "\x1b[1;36m{}\x1b[0m")]
        for joined in (*texts, "\n".join(texts), "".join(texts)):
            found = read(joined)
            assert len(found) == joined.count("kind:"), joined
            for item in found:
                assert isinstance(item, pz.Puzzle), (item.message, joined)
                assert replace(item, marks=()) == puzzle, joined


def test_a_pasted_solution_checks_as_valid():
    for text in (SHOWN[0], SHOWN[6]):
        result = pz.check(pz.parse(shown(pz.solve(pz.parse(text)))))
        assert result.status == "valid" and result.source.marks


def test_generated_output_pastes_back():
    for kind in ("hitori", "sudoku"):
        result = pz.generate(kind, size=4, seed=1)
        assert pz.parse(shown(result)).grid == result.puzzle


@pytest.mark.parametrize(("tool", "text"), [(pz.count, SHOWN[2]), (pz.candidates, SHOWN[8])])
def test_output_with_no_plain_grid_is_refused(tool, text):
    with pytest.raises(pz.PuzzleError):
        pz.parse(shown(tool(pz.parse(text))))

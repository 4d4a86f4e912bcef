"""Published puzzles with known answers. They are not ours to ship: set PUZZLE_DATA to run these."""

import json

import oracles as o
import pytest
from kind_oracles import CHECKERS
from test_more_kinds import NEW
from test_side_rules import SHIPPED
from test_variants import holds

import pyclingo_puzzles as pz
from pyclingo_puzzles.formats import lzstring, records

RULES = ("consecutive-neighbors", "dutch-neighbors")
SETS = ("hitori-delft", "hitori-large", "sudoku-top1465", "sudoku-hardest", "sudoku-17clue", *RULES)
UNKNOWN = ("columnindexer", "xsum", "skyscraper", "entropicline", "zipperline", "slowthermometer")


def known(data, name):
    folder = data / "corpus"
    answers = [
        json.loads(line) for line in (folder / f"{name}.answers.jsonl").read_text().splitlines()
    ]
    if name.startswith("hitori"):
        puzzles = [pz.load(folder / name / answer["file"]) for answer in answers]
    else:
        puzzles = list(pz.load_all(folder / f"{name}.txt"))
    return list(zip(puzzles, answers, strict=True)), [name] * (name in RULES)


def frozen(rows):
    return tuple(map(tuple, rows))


@pytest.mark.parametrize("name", SETS)
def test_known_answers(data, name):
    pairs, rules = known(data, name)
    for puzzle, answer in pairs:
        result = pz.solve(puzzle, rules=rules)
        assert (result.status, result.solutions) == ("unique", (frozen(answer["solution"]),))
        assert pz.count(puzzle, rules=rules).count == answer["count"]


@pytest.mark.parametrize("kind", CHECKERS)
def test_known_answers_of_further_kinds(data, kind):
    answers = (data / f"corpus/kinds/{kind}.answers.jsonl").read_text().splitlines()
    puzzles = pz.load_all(data / f"corpus/kinds/{kind}.jsonl")
    for puzzle, answer in zip(puzzles, map(json.loads, answers), strict=True):
        result = pz.solve(puzzle)
        found = result.kind, result.status, result.solutions, result.warnings
        assert found == (kind, "unique", (frozen(answer["solution"]),), ()), puzzle.name


@pytest.mark.parametrize("kind", [*SHIPPED, *NEW])
@pytest.mark.sweep
def test_known_answers_of_boards(data, kind):
    for case in map(json.loads, (data / f"corpus/boards/{kind}.jsonl").read_text().splitlines()):
        found = json.loads(records.write(pz.solve(pz.parse(case["text"]))))
        assert (found["status"], found.get("warnings")) == ("unique", None)
        for field in {"lines", "borders"} & {*case, *found}:
            assert found[field] == [case[field]]
        if "solution" in case:
            assert found["solutions"] == [case["solution"]]


def test_known_counts(data):
    path = data / "samples/text/tdoku_counts.txt"
    for puzzle, line in zip(pz.load_all(path), path.read_text().split(), strict=True):
        _, count, *solution = line.split(":")
        result, found = pz.count(puzzle), pz.solve(puzzle)
        assert (result.count, result.exact) == (int(count), True)
        assert result.status == found.status == ["none", "unique", "multiple"][min(int(count), 2)]
        assert solution in (
            [],
            ["".join(str(v) for grid in found.solutions for row in grid for v in row)],
        )


def test_cases_that_other_solvers_got_wrong(data):
    quoted = [
        line.split("`")[1] for line in (data / "corpus/README.md").read_text().splitlines()[-4:]
    ]
    counts = [pz.count(pz.parse(text.replace(" ", "\n"))).count for text in quoted]
    assert counts == [440, 5, 0, 2]
    assert "several solutions" in pz.steps(pz.parse(quoted[1])).stopped


@pytest.mark.parametrize(
    ("name", "every"),
    [
        ("hitori-delft", 13),
        ("sudoku-top1465", 400),
        ("sudoku-hardest", 400),
        ("sudoku-17clue", 600),
        ("dutch-neighbors", 20),
    ],
)
@pytest.mark.sweep
def test_paths_are_sound_and_whole(data, name, every):
    pairs, rules = known(data, name)
    for puzzle, answer in pairs[::every]:
        steps, solution = pz.steps(puzzle, rules=rules).steps, frozen(answer["solution"])
        assert all(o.at(solution, x) != v for step in steps for x, v in step.removed)
        assert o.put(puzzle.grid, (entry for step in steps for entry in step.placed)) == solution


@pytest.mark.parametrize("name", ["fpuzzles", "fpuzzles_small"])
@pytest.mark.sweep
def test_published_variants(data, name):
    for case in json.loads((data / f"samples/{name}.json").read_text()):
        if unknown := set(UNKNOWN) & set(case["constraints"]):
            with pytest.raises(pz.PuzzleError, match=unknown.pop()):
                pz.parse(case["url"])
            continue
        puzzle = pz.parse(case["url"])
        assert pz.parse(case.get("sudokupad_url", case["url"])) == puzzle
        result = pz.solve(puzzle)
        assert result.exact or len(result.solutions) == 2
        assert frozen(case["solution"]) in result.solutions
        if result.status != "unique":
            # Sandwiches alone cannot tell 1 from 9, so swapping them gives a second solution.
            assert (case["constraints"], o.givens(puzzle.grid)) == (["sandwichsum"], [])
            assert all(holds(clue, s) for clue in puzzle.clues for s in result.solutions)
        assert set(pz.solve(pz.parse(pz.convert(puzzle, "sudokupad"))).solutions) == set(
            result.solutions
        )


def test_solo_variants(data):
    for case in json.loads((data / "samples/tatham.json").read_text()):
        result = pz.solve(pz.parse(case["id"]))
        assert frozen(case.get("solution") or case["shaded"]) in result.solutions
        assert result.status == "unique"


def test_lzstring_vectors(data):
    for case in json.loads((data / "samples/lzstring_vectors.json").read_text()):
        assert (lzstring.pack(case["text"]), lzstring.unpack(case["payload"])) == (
            case["payload"],
            case["text"],
        )


def test_forms_met_in_public_use(data, cli, monkeypatch):
    monkeypatch.chdir(folder := data / "cases/inputs")
    for case in map(json.loads, (folder / "answers.jsonl").read_text().splitlines()):
        found = json.loads(cli(*case["arguments"], "--json").out.splitlines()[0])
        assert found["status"] == case["status"], case["arguments"]
        if "solution" in case:
            assert (found["kind"], found["solutions"]) == (case["kind"], [case["solution"]])

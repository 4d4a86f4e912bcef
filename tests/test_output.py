"""No run destroys what it reads, or leaves half a file under its final name."""

import os
import random
import resource
import shutil
import subprocess
import sys

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.render.printing import fonts

ONE, TWO, THREE = "1..4.4....1.3..2", "2..4.4....2.3..1", "3..4.4....3.1..2"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def shell(line, folder, root, **options):
    """`pz` stands for the command."""
    script = f'pz() {{ "$0" -m pyclingo_puzzles "$@"; }}; {line}'
    options["env"] = {**os.environ, "PYTHONPATH": str(root), **options.get("env", {})}
    command = ["sh", "-c", script, sys.executable]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("command", "files", "results"),
    [
        (["convert", "--to", "instance"], {"a.txt": ONE, "a.singles": "2\n\n1 1\n1 2\n\n@1\n"}, 2),
        (["solve"], {"five.txt": f"{ONE}\n{TWO}\n", "five-2.txt": THREE}, 3),
        (["solve"], {"a.txt": ONE, "z/a.txt": TWO, "z/a-2.txt": THREE}, 3),
        (["convert", "--to", "asp"], {"a.txt": f"rules: a.lp\n{ONE}", "a.lp": ":- cell(0)."}, 1),
    ],
)
@pytest.mark.parametrize("target", ["d/", "link/", "d/z/"])
def test_results_in_a_folder_replace_no_input(
    cli, write, tmp_path, command, files, results, target
):
    for name, text in files.items():
        write(f"d/{name}", text)
    os.symlink(tmp_path / "d", tmp_path / "link")
    before = contents(tmp_path / "d")
    assert cli(*command, tmp_path / "d", "-o", f"{tmp_path}/{target}").code == 0
    after = contents(tmp_path / "d")
    assert before.items() <= after.items()
    assert len(after) == len(before) + results


def test_a_folder_keeps_what_an_earlier_run_wrote_and_gets_no_copies(cli, write, tmp_path):
    for text in ONE, TWO, ONE, TWO:
        done = cli("convert", write("a.txt", text), "--to", "line", "-o", f"{tmp_path}/o/")
        assert done.code == 0
    kept = {path.name: data.decode() for path, data in contents(tmp_path / "o").items()}
    assert kept == {"a.txt": f"{ONE}\n", "a-2.txt": f"{TWO}\n"}
    for size in 4, 6:
        cli("generate", "sudoku", "--seed", 1, "--size", size, "-o", f"{tmp_path}/f/")
    assert sorted(puzzle.size for puzzle in pz.load_all(tmp_path / "f")) == [(4, 4), (6, 6)]


FILES = {
    "p.txt": f"title: Mine\nrules: mine.lp\n{ONE}\n",
    "q.txt": f"{TWO}\n",
    "mine.lp": '% Mine.\n#include "part.lp".\n',
    "part.lp": ":- cell(0).\n",
    "own.txt": "kind: kind.lp\nsize: 2\n",
    "kind.lp": '#include "grid.lp".\n{ shaded(X) } :- cell(X).\n:- shaded(_).\n#show shaded/1.',
    "book.toml": 'font = "face.ttf"\n[[chapter]]\npuzzles = ["p.txt"]\n',
    "shade.txt": "#..\n...\n..#\n",
}
# Each command, and the files that it reads.
READS = {
    "solve p.txt": "p.txt mine.lp part.lp",
    "solve p.txt q.txt --json --timeout 20": "p.txt q.txt mine.lp part.lp",
    "solve q.txt --to line": "q.txt",
    "solve q.txt --rule mine.lp": "q.txt mine.lp part.lp",
    "count q.txt": "q.txt",
    "count own.txt": "own.txt kind.lp",
    "check q.txt --only-valid": "q.txt",
    "steps q.txt --encodings my-asp": "my-asp/parts/grid.lp my-asp/techniques/sudoku/sets.lp",
    "convert p.txt --to asp": "mine.lp part.lp",
    "convert p.txt --to svg": "p.txt mine.lp part.lp",
    "convert p.txt q.txt --to instance": "p.txt q.txt mine.lp part.lp",
    "generate sudoku --from p.txt --to instance": "p.txt mine.lp part.lp",
    "generate hitori --shading shade.txt": "shade.txt",
    "book p.txt --no-cache": "p.txt mine.lp part.lp",
    "book book.toml --no-cache": "book.toml face.ttf p.txt mine.lp part.lp",
    "compare sudoku mine.lp --size 4 --puzzles q.txt": "mine.lp part.lp q.txt",
    "rules --encodings my-asp": "my-asp/sudoku.lp my-asp/rules/cage.lp",
}


@pytest.fixture
def workshop(write, tmp_path, root, monkeypatch):
    for name, text in FILES.items():
        write(name, text)
    shutil.copytree(root / "asp", tmp_path / "my-asp")
    shutil.copy(
        f"{os.path.dirname(fonts.reportlab.__file__)}/fonts/Vera.ttf", tmp_path / "face.ttf"
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("line", READS)
def test_no_file_that_a_run_reads_is_replaced(cli, workshop, line):
    before = contents(workshop)
    for name in READS[line].split():
        done = cli(*line.split(), "-o", name)
        assert (done.code, "is also an input" in done.err) == (2, True), name
        assert before.items() <= contents(workshop).items()


def test_no_command_line_changes_a_file_that_it_read_or_did_not_name(cli, workshop, seed=1):
    rng, quick = random.Random(seed), [line for line in READS if not line.startswith("book")]
    os.symlink(workshop, workshop / "here")
    for _ in range(40):
        line = rng.choice(quick)
        name = rng.choice([*FILES, *READS[line].split(), "new.txt", "my-asp/", "./"])
        if name == "p.txt" and line == "convert p.txt --to asp":  # the same puzzle, written back
            continue
        before = contents(workshop)
        cli(*line.split(), "-o", rng.choice(["", "./", "here/", f"{workshop}/"]) + name)
        after = contents(workshop)
        changed = {path for path in before if after.get(path) != before[path]}
        assert changed <= {workshop / name} - {workshop / x for x in READS[line].split()}, line
        for path in changed:
            path.write_bytes(before[path])


@pytest.mark.parametrize("words", ["convert --to instance", "convert --to asp", "solve --json"])
def test_the_same_puzzles_may_be_written_back(cli, workshop, words):
    before = pz.load("p.txt")
    assert cli(*words.split(), "p.txt", "-o", "p.txt").code == 0
    assert pz.load("p.txt") == before and (workshop / "p.txt").read_text() != FILES["p.txt"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"title: Mine\n{ONE}", "convert --to line"),
        (f"author: Me\n{ONE}", "convert --to rows"),
        (f"{ONE},1324243142133142", "convert --to instance"),
        (f"{ONE}\n{ONE[:-1]}9", "convert --to json"),
        (f"{ONE}\n11{ONE[2:]}", "check --only-valid --json"),
        (ONE, "solve --to instance"),
        (f"id,puzzle,rating\n7,{ONE},2.5", "convert --to line"),
        (f"Sunday: the hard one\n{ONE}", "convert --to instance"),
        (f"# Mind the corner.\n{ONE}", "convert --to instance"),
        ('{"puzzle": [[1]], "seed": 7}', "convert --to json"),
    ],
)
def test_writing_back_is_refused_if_anything_would_be_lost(cli, write, tmp_path, text, words):
    path = write("a.txt", text)
    done = cli(*words.split(), path, "-o", path)
    assert (done.code, (tmp_path / "a.txt").read_text()) == (2, text)
    assert "a.txt.partial" in done.err and (tmp_path / "a.txt.partial").read_text()


@pytest.mark.parametrize(
    "line", ["-o /dev/stdout >>log", "-o /dev/fd/3 3>>log", "-o /dev/stderr 2>>log", "-o log >>log"]
)
def test_a_redirected_stream_is_written_to(tmp_path, root, line):
    done = shell(f"echo first >log; pz convert {ONE} --to line {line}", tmp_path, root)
    assert (done.returncode, (tmp_path / "log").read_text()) == (0, f"first\n{ONE}\n")


def test_an_input_is_not_appended_to_or_replaced_through_a_stream(write, tmp_path, root):
    write("a.txt", ONE)
    done = shell("pz convert a.txt --to line >>a.txt; pz count -o a.txt <a.txt", tmp_path, root)
    assert (done.stderr.count("also an input"), (tmp_path / "a.txt").read_text()) == (2, ONE)


def test_redirected_text_is_utf_8(write, tmp_path, root):
    write("a.txt", f"title: Łódź\n{ONE}")
    line = "pz convert a.txt --to instance >b.txt; pz convert a.txt --to asp >c.lp"
    shell(line, tmp_path, root, env={"PYTHONIOENCODING": "cp1252"})
    assert all("Łódź" in (tmp_path / name).read_text("utf-8") for name in ("b.txt", "c.lp"))


@pytest.mark.parametrize("target", ["n.txt", "folder/"])
def test_a_full_disk_leaves_no_half_puzzle(write, tmp_path, root, target):
    write("in.txt", f"{ONE}\n" * 20 + "." * 625)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

    done = shell(f"pz convert in.txt --to instance -o {target}", tmp_path, root, preexec_fn=limit)
    assert (done.returncode, "file too large" in done.stderr) == (2, True)
    assert not (tmp_path / "n.txt").exists()
    written = [path for path in contents(tmp_path) if path.name != "in.txt"]
    assert {puzzle for path in written for puzzle in pz.load_all(path)} == {pz.parse(ONE)}


def test_a_target_that_cannot_be_replaced_is_one_message(cli, write, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    target = write("open.pdf", "old")
    monkeypatch.setattr(os, "replace", refuse)
    done = cli("convert", ONE, "-o", target)
    assert (done.code, done.err.count("\n"), "permission denied" in done.err) == (2, 1, True)
    assert (tmp_path / "open.pdf").read_text() == "old" and "open.pdf.partial" in done.err


def test_each_of_our_examples_may_be_tidied_in_place(cli, root, tmp_path):
    for path in shutil.copytree(root / "instances", tmp_path / "copy").rglob("*.txt"):
        for to in "json", "instance":
            assert cli("convert", path, "--to", to, "-o", path).code == 0, path


def test_a_file_of_rules_is_kept_though_its_puzzle_is_refused_unread(cli, workshop, write):
    write("two.txt", f"{ONE}\n\nrules: part.lp\nsize: 4\ncage 1O: r1c1 r1c2")
    assert cli("two.txt", "--json", "-o", "part.lp").code == 2
    assert (workshop / "part.lp").read_text() == FILES["part.lp"]

"""No run destroys what it reads, or what it has written."""

import os

import pytest

import pyclingo_puzzles as pz

ONE, TWO, THREE = "1..4.4....1.3..2", "2..4.4....2.3..1", "3..4.4....3.1..2"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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


def test_a_second_run_replaces_the_results_of_the_first(cli, write, tmp_path):
    for text in ONE, TWO:
        assert (
            cli("convert", write("a.txt", text), "--to", "line", "-o", f"{tmp_path}/o/").code == 0
        )
    assert list(contents(tmp_path / "o").values()) == [f"{TWO}\n".encode()]


def test_one_file_replaces_an_input_only_with_its_own_results(cli, write, tmp_path):
    a, b, rule = write("a.txt", ONE), write("b.txt", TWO), write("my.lp", "a. :- not a.")
    before = contents(tmp_path)
    for words in [a, b, "-o", a], [tmp_path, "-o", b], [a, "--rule", rule, "-o", rule]:
        done = cli(*words)
        assert (done.code, "is also an input" in done.err) == (2, True)
    assert contents(tmp_path) == before
    assert cli("convert", a, "--to", "instance", "-o", a).code == 0
    assert pz.load(a) == pz.parse(ONE)

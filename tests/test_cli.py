import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time

import pytest

import pyclingo_puzzles as pz
from pyclingo_puzzles.render import terminal

UNIQUE, SEVERAL, NONE = "....312.23......", "." * 16, "11" + "." * 14
EMPTY_9 = "." * 81


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ([UNIQUE], 0),
        ([SEVERAL], 0),
        ([SEVERAL, "--require-unique"], 1),
        ([UNIQUE, "--require-unique"], 0),
        ([NONE, UNIQUE], 1),
        (["check", NONE], 1),
        (["count", NONE, "--timeout", "0"], 3),
        ([NONE, "missing.txt", "--timeout", "0"], 2),
        ([UNIQUE, "--limit", "-1"], 2),
        ([UNIQUE, "--const", "nothing=1"], 2),
        ([UNIQUE, "--rule", "missing.lp"], 2),
        ([UNIQUE, "--encodings", "missing"], 2),
        ([UNIQUE, "--noise", "0.2"], 2),
        (["convert", UNIQUE], 2),
        (["convert", UNIQUE, "--rule", "anti-king", "--to", "puzzlink"], 2),
        (["generate", "hitori", "--size", "2", "--count", "9"], 1),
        (["--json", "count", UNIQUE], 0),
    ],
)
def test_exit_status(cli, words, code):
    done = cli(*words)
    assert done.code == code
    assert done.err.count("error:") == (code == 2 or words[0] == "generate")


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("solve", {"solutions"}),
        ("count", {"count", "exact"}),
        ("check", {"violations"}),
        ("candidates", {"candidates"}),
        ("explain", {"conflict", "repairs", "ambiguous", "additions", "redundant"}),
        ("steps", {"steps"}),
        ("grade", {"grade", "score"}),
    ],
)
def test_every_command_on_every_status(cli, root, command, fields):
    hitori = root / "instances/hitori/example.txt", "1 1 1 1\n1 2 3 4\n", "1 1 2\n3 4 5\n"
    inputs = [UNIQUE, SEVERAL, NONE, *hitori, "missing.txt"]
    *records, bad = cli(command, *inputs, "--json").records
    assert (bad["status"], "missing.txt" in bad["message"]) == ("error", True)
    assert all({"name", "kind", "status", "puzzle", *fields} <= set(record) for record in records)
    if command != "check":
        assert [r["status"] for r in records] == [
            "unique",
            "multiple",
            "none",
            "unique",
            "none",
            "multiple",
        ]
    text = cli(command, *inputs).out
    assert text.count("status: ") == text.count("rules: classic") == 6
    assert "\x1b" not in text


def test_without_colour_nothing_is_lost(cli, root):
    assert " 2# 2  4# 1 " in cli(root / "instances/hitori/example.txt").out
    assert "[3] [1] │ [2]  4 " in cli(UNIQUE).out
    assert cli(SEVERAL).out.count("*") > 4


def test_a_wide_grid_is_split_and_never_wraps():
    result = pz.generate("hitori", size=(3, 60), seed=1)
    lines = ["".join(text for text, _ in line) for line in terminal.lines(pz.solve(result), 80)]
    assert max(map(len, lines)) <= 80
    assert pz.parse("\n".join(lines)).grid == result.puzzle


def test_users_text_stays_text(start, write):
    path = write("a [red]b.txt", "title: [bold]x[/] \x1b]0;t\x07\n1 1\n1 2\n")
    out, _ = start(path, env={**os.environ, "FORCE_COLOR": "1"}).communicate()
    assert "[bold]x[/]" in out
    assert "a [red]b.txt" in out
    assert "\x1b]" not in out


def test_commands_pipe(start):
    made = start("generate", "hitori", "--size", 5, "--count", 3, "--json")
    out, _ = start("grade", "-", "--json", stdin=made.stdout).communicate()
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unique"] * 3
    assert "seed: " in made.stderr.read()


def test_an_output_file_is_replaced_only_by_a_whole_one(cli, tmp_path):
    target = tmp_path / "out.txt"
    assert cli("convert", UNIQUE, "--to", "line", "-o", target).code == 0
    assert cli("convert", "missing.txt", "--to", "line", "-o", target).code == 2
    assert os.listdir(tmp_path) == ["out.txt"]
    done = cli("convert", SEVERAL, "missing.txt", "--to", "line", "-o", target)
    assert target.read_text() == UNIQUE + "\n"
    assert (tmp_path / "out.txt.partial").read_text() == SEVERAL + "\n"
    assert "out.txt.partial" in done.err
    assert cli(UNIQUE, "-o", tmp_path / "no/such/folder.txt").code == 2


def test_a_folder_gets_a_file_for_each_puzzle(cli, tmp_path):
    assert cli("convert", UNIQUE, SEVERAL, "--to", "asp").code == 2
    assert cli("convert", UNIQUE, SEVERAL, "--to", "asp", "-o", f"{tmp_path}/").code == 0
    assert {p.grid for p in pz.load_all(tmp_path)} == {pz.parse(x).grid for x in (UNIQUE, SEVERAL)}


def test_a_written_instance_still_finds_its_rule_file(cli, write, tmp_path, monkeypatch):
    write("my.lp", ":- value((1,1),1).")
    monkeypatch.chdir(tmp_path)
    for target in "out/", "out/named.txt":
        assert (
            cli("convert", SEVERAL, "--rule", "my.lp", "--to", "instance", "-o", target).code == 0
        )
    assert [pz.count(puzzle).count for puzzle in pz.load_all("out")] == [216, 216]


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    done = cli(UNIQUE, "--engine", "minisat")
    assert (done.code, 'pip install ".[sat]"' in done.err) == (2, True)


def test_a_closed_pipe_is_quiet(start, write):
    process = start(write("many.txt", f"{UNIQUE}\n" * 50_000))
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(60) == 0
    assert "rror" not in process.stderr.read()


@pytest.mark.parametrize("bad", [[], ["missing.txt"]])
def test_the_file_is_written_though_nobody_reads_the_messages(start, tmp_path, bad):
    unread, pipe = os.pipe()
    os.close(unread)
    target = tmp_path / "out.json"
    process = start(*bad, UNIQUE, SEVERAL, "--json", "-o", target, stdout=pipe, stderr=pipe)
    os.close(pipe)
    assert process.wait(60) == 2 * len(bad)
    assert os.listdir(tmp_path) == ["out.json"]
    assert len(target.read_text().splitlines()) == 2 + len(bad)


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("- <&-", 2, "error: standard input is closed\n"),
        ("generate sudoku --from - <&-", 2, "error: standard input is closed\n"),
        (f"{UNIQUE} >&-", 2, "error: standard output is closed\n"),
        ("missing.txt 2>&-", 2, ""),
        ("--help >&- 2>&-", 0, ""),
        (f"{UNIQUE} {UNIQUE} --jobs 2 --to line -o out.txt <&- >&- 2>&-", 0, ""),
    ],
)
def test_a_closed_standard_stream(root, tmp_path, line, code, said):
    command = ["sh", "-c", f'"$0" -m pyclingo_puzzles {line}', sys.executable]
    environment = {**os.environ, "PYTHONPATH": str(root)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (code, "", said)
    if "-o" in line:
        assert (tmp_path / "out.txt").read_text() == "4213312423411432\n" * 2


def session_is_over(process):
    for _ in range(200):
        try:
            os.killpg(process.pid, 0)
        except ProcessLookupError:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_keeps_what_is_finished_and_leaves_nothing_running(start, jobs, sent):
    process = start("count", SEVERAL, EMPTY_9, EMPTY_9, "--json", "--jobs", jobs)
    assert json.loads(process.stdout.readline())["count"] == 288
    time.sleep(0.3)
    os.killpg(process.pid, sent)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, "Traceback" in err) == (130, "", False)
    assert session_is_over(process)


def test_sigterm_puts_the_output_file_in_place(start, tmp_path):
    target, partial = tmp_path / "out.json", tmp_path / "out.json.partial"
    process = start("count", SEVERAL, EMPTY_9, "--json", "--jobs", 2, "-o", target)
    while not (partial.exists() and partial.read_text()):
        assert process.poll() is None
        time.sleep(0.02)
    process.terminate()
    assert (process.wait(60), session_is_over(process)) == (130, True)
    assert (json.loads(target.read_text())["count"], partial.exists()) == (288, False)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_makes_the_editor_give_the_terminal_back(start, tmp_path, sent):
    ours, theirs = pty.openpty()
    before, shown = termios.tcgetattr(theirs), b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = start("edit", tmp_path / "new.txt", "--size", 4, **streams)

    def read_until(text):
        nonlocal shown
        while text not in shown:
            assert select.select([ours], [], [], 60)[0]
            shown += os.read(ours, 65536)

    read_until(b"new.txt")
    assert termios.tcgetattr(theirs) != before
    os.write(ours, b"3")
    read_until(b"unsaved")
    process.send_signal(sent)
    read_until(b"interrupted")
    assert (process.wait(60), termios.tcgetattr(theirs)) == (130, before)
    assert b"same command" in shown.partition(b"\x1b[?1049l")[2]  # on the ordinary screen
    start("edit", tmp_path / "new.txt", "--size", 4, **streams)
    read_until(b"restored")
    os.close(ours)
    os.close(theirs)


def test_a_rule_that_grounds_for_ever_is_stopped(start, write):
    rule = write("my.lp", "n(0) :- grid(9,9). n(N+1) :- n(N).")
    process = start(EMPTY_9, UNIQUE, "--rule", rule, "--timeout", 1, "--json", "--jobs", 1)
    out, _ = process.communicate(timeout=60)
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unknown", "unique"]
    assert (process.returncode, session_is_over(process)) == (3, True)
    process = start(UNIQUE, EMPTY_9, "--rule", rule, "--json")
    process.stdout.readline()
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130

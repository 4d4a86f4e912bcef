"""The guards of the editor's server, tried on one of our own, and its answers to bad input."""

import asyncio
import json
import os
import random
import signal
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

import pyclingo_puzzles as pz
from pyclingo_puzzles.editor.document import Document
from pyclingo_puzzles.editor.web.edits import EDITS
from pyclingo_puzzles.editor.web.server import LARGEST_MESSAGE
from pyclingo_puzzles.editor.web.studio import Page, Studio


def test_the_guards_and_the_end(start, tmp_path):
    server = start("edit", tmp_path / "p.txt", "--size", "4", "--web", "--no-browser")
    address = urlsplit(server.stdout.readline().strip())
    here, home = address.netloc, address.path
    listening = [x.laddr for x in psutil.Process(server.pid).net_connections() if not x.raddr]
    assert listening == [("127.0.0.1", address.port)] and len(home) > 30

    def status(path, method="GET", body=None, **headers):
        connection = HTTPConnection(here, timeout=20)
        connection.request(method, path, body, headers)
        return connection.getresponse().status

    for name in "", "main.js", "export/svg":
        assert status(home + name) == status(home + name, Origin=f"http://{here}") == 200
        assert status(f"/{name}") == status(f"{home[:-2]}/{name}") == 403
        assert status(home + name, Host=f"other.invalid:{address.port}") == 403
        assert status(home + name, Origin="http://other.invalid") == 403
        assert status(home + name, Origin="null") == 403
    assert status("/%C3%A9/") == 403
    for name in "..", "../server.py", "..%2Fserver.py", "export/instance":
        assert status(home + name) == 404
    assert status(home, "POST", b"x") == 405
    assert status(home, "POST", **{"Content-Length": "2000"}) == 400

    async def talk():
        def connect(path=home, **headers):
            return websocket_connect(HTTPRequest(f"ws://{here}{path}socket", headers=headers))

        for refused in {"path": "/x/"}, {"Origin": "http://other.invalid"}, {"Host": "a.invalid"}:
            with pytest.raises(HTTPClientError, match="403"):
                await connect(**refused)
        socket = await connect()
        given = {"do": "given", "cell": [1, 1], "value": 3}
        await socket.write_message(json.dumps(given))
        await socket.write_message(json.dumps({"do": "save", "path": str(tmp_path / "other")}))
        await socket.write_message(json.dumps(given | {"value": 4}))
        while json.loads(await socket.read_message())["heard"] < 3:
            pass
        socket.write_message(json.dumps(given | {"padding": " " * LARGEST_MESSAGE})).cancel()
        while text := await socket.read_message():  # until it hangs up
            assert json.loads(text)["heard"] == 3

    asyncio.run(asyncio.wait_for(talk(), 30))
    assert os.listdir(tmp_path) == ["p.txt"] and pz.load(tmp_path / "p.txt").grid[0][0] == 3
    server.send_signal(signal.SIGINT)
    assert server.wait(20) == 130 and "Traceback" not in server.stderr.read()
    assert os.listdir(tmp_path) == ["p.txt"]


def in_studio(script, text="kind: sudoku\n\n" + ". . . .\n" * 4):
    async def run():
        studio, told = Studio(Document(pz.parse(text)), None), []
        studio.pages.add(page := Page(lambda text: told.append(json.loads(text))))

        def ask(request=None, **fields):
            studio.hear(page, json.dumps(fields) if request is None else request)
            return told[-1]

        try:
            script(ask, studio.document)
        finally:
            studio.close()

    asyncio.run(run())


def test_any_request_is_done_or_refused_in_words():
    junk = [None, True, -1, 0, 3, 2**40, 1.5, "", "4", "x\0\ud800", "a.lp", [], [0, 1], [[1]], {}]
    clue = {"rule": "cage", "cells": [[1, 1], [2, 2]], "values": [3]}
    sound = {"cell": [1, 2], "cells": [[1, 2]], "value": 2, "new": clue, "old": None, "size": "6"}
    sound |= {"selected": clue, "name": "anti-king", "text": "1...", "title": "a", "region": "new"}

    def script(ask, document):
        for text in "", "[]", "[" * 10**5, b"\xff", '{"do": "rm"}':
            assert ask(text)["refusal"]
        rng, refused = random.Random(1), 0
        for _ in range(400):
            before, fields = document.puzzle, dict(sound)
            fields[rng.choice([*sound, "grade"])] = rng.choice(junk)
            if rng.random() < 0.3:
                fields[rng.choice(["new", "selected"])] = clue | {
                    rng.choice([*clue]): rng.choice(junk)
                }
            news = ask(do=rng.choice([*EDITS, "undo", "reload", "candidates"]), **fields)
            refused += "refusal" in news
            assert "Error(" not in news.get("refusal", "")
            assert "refusal" not in news or document.puzzle is before
        assert 100 < refused < 350

    in_studio(script)


def test_sizes_rules_and_constants():
    def script(ask, document):
        ask(do="size", size="4")
        assert document.puzzle.grid[0] == (1, 0, 0, 0) and len(document.puzzle.clues) == 1
        assert ask(do="size", size="5")["sheet"]["regions"][4] == [5] * 5
        assert "square" in ask(do="size", size="4x5")["refusal"]
        assert ask(do="add-rule", name="dutch-neighbors")["sheet"]["constants"] == {"gap": "4"}
        assert ask(do="constant", name="gap", value="2")["sheet"]["constants"] == {"gap": "2"}
        assert ask(do="constant", name="gap", value="(")["refusal"]
        ask(do="drop-rule", name="dutch-neighbors")
        assert document.puzzle.const == document.puzzle.rules == ()
        sheet = ask(do="kind", name="star-battle")["sheet"]
        assert (sheet["constants"], sheet["tools"]) == ({"stars": "1"}, [])
        assert "is for sudoku" in ask(do="add-rule", name="anti-king")["refusal"]

    header = "kind: sudoku\ncage: r1c1 r1c2\ncage: r5c5 r5c6\n\n"
    in_studio(script, header + "1 6 . . 2 .\n" + ". . . . . .\n" * 5)


def test_a_change_stops_the_finishing():
    def script(ask, document):
        assert ask(do="finish", grade="expert")["finishing"]
        assert ask(do="select")["finishing"]
        assert not ask(do="given", cell=[1, 1], value=1)["finishing"]

    in_studio(script)

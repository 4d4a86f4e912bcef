"""The command line: arguments, output and exit statuses. No puzzle logic lives here."""

import gc
import io
import os
import signal
import sys
import threading
from _thread import interrupt_main
from contextlib import nullcontext, suppress

from .. import storage
from ..decoding import reason
from ..engine.clock import still_grounding
from ..puzzle import PuzzleError
from . import arguments, commands
from .progress import Progress, discard
from .report import BAD_INPUT, INTERRUPTED, Report


def main(words: list[str]) -> int:
    progress, report = Progress(), None
    code, finished = None, False
    try:
        parsed = arguments.parse(words)
        commands.format_from_ending(parsed)
        with nullcontext() if parsed.command == "edit" else progress:
            report = Report(parsed, progress)
            commands.SPECIAL.get(parsed.command, commands.each_puzzle)(parsed, report)
        finished = True
    except KeyboardInterrupt:
        progress.say("interrupted")
        code = INTERRUPTED
    except BrokenPipeError:  # `| head` has seen enough
        discard(1)
        return 0
    except (PuzzleError, storage.WouldLoseInput) as error:
        progress.say(f"error: {error}")
        code = BAD_INPUT
    except OSError as error:
        progress.say(f"error: cannot write the output: {reason(error)}")
        code = BAD_INPUT
    storage.destination = None
    earned = report.close(finished) if report else 0
    return earned if code is None else code


def _terminated(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # `timeout` sends two, and we must tidy up
    raise KeyboardInterrupt


def _unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an interrupt that lands while clingo's objects are freed, so send it again."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.02, interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


def run() -> None:
    sys.unraisablehook = _unraisable
    gc.set_threshold(10_000)  # a solving path keeps millions of small objects alive
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:  # or the next file that we open would take its number
            discard(number)
    sys.stderr = sys.stderr or open(2, "w", errors="replace")  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        signal.signal(signal.SIGTERM, _terminated)
        code = main(sys.argv[1:])
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    except KeyboardInterrupt:
        code = INTERRUPTED
    with suppress(OSError):
        if sys.stdout:
            sys.stdout.flush()
    if still_grounding() or code == BAD_INPUT:
        os._exit(code)  # nothing else stops a grounder, or a second try at a full disk
    gc.freeze()  # collecting at exit would take longer than solving one puzzle
    sys.exit(code)

"""A user's options for clingo. Only those pass that change how it searches, not what it finds."""

from collections.abc import Sequence
from functools import lru_cache

from clingo import Control

from ...puzzle import PuzzleError

_SEARCH = """
    configuration heuristic init-moms score-res score-other berk-huang vsids-acids vsids-progress
    nant dom-mod save-progress init-watches update-mode sign-def sign-fix seed rand-freq rand-prob
    lookahead partial-check strengthen otfs update-lbd update-act reverse-arcs contraction loops
    restarts reset-restarts local-restarts counter-restarts block-restarts shuffle
    restart-on-model deletion del-grow del-cfl del-init del-estimate del-max del-glue
    del-on-restart backprop trans-ext no-gamma
"""
_PRESETS = "auto", "frumpy", "jumpy", "tweety", "handy", "crafty", "trendy", "many"
_OURS = {
    "--models": "--limit",
    "-n": "--limit",
    "--const": "--const",
    "-c": "--const",
    "--parallel-mode": "--threads",
    "-t": "--threads",
    "--time-limit": "--timeout",
    "--stats": "--stats",
}


def _name(option: str) -> str:
    return option.partition("=")[0].removeprefix("--").removeprefix("no-")


@lru_cache(maxsize=16)
def _require_sound(options: tuple[str, ...]) -> None:
    allowed = set(map(_name, _SEARCH.split()))
    for option in options:
        name, _, value = option.partition("=")
        if ours := _OURS.get(name if name.startswith("--") else name[:2]):
            raise PuzzleError(f"clingo's {option} is not passed on: use our {ours}")
        if not option.startswith("--") or not option.isascii() or not option.isprintable():
            raise PuzzleError(f"write clingo's options in full, as --NAME=VALUE, not {option!r}")
        if _name(option) not in allowed or (name == "--configuration" and value not in _PRESETS):
            raise PuzzleError(
                f"clingo's {option} is not passed on: only options that steer the search are, "
                "such as --heuristic; others can change what a status means"
            )
    try:
        Control(options, lambda *_: None)
    except RuntimeError as error:
        why = " ".join(str(error).split()).removeprefix("In context '<libclingo>': ")
        raise PuzzleError(f"clingo refuses its options: {why}") from None


def checked(options: tuple[str, ...], but: Sequence[str] = ()) -> list[str]:
    """`but` are the options that a tool needs its own way."""
    _require_sound(options)
    taken = set(map(_name, but))
    return [option for option in options if _name(option) not in taken]

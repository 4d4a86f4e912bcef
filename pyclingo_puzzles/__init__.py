"""A logic-puzzle workbench whose rules are ASP. The names below are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .puzzle import Cell, Clue, Entry, Grid, Puzzle, PuzzleError
from .results import CountResult, Failure, Result, SolveResult

__version__ = "1.0.0"

if TYPE_CHECKING:
    from .batches import batch
    from .loading import load, load_all, parse
    from .tools.convert import convert
    from .tools.rules import Rule, rules
    from .tools.solve import count, solve
else:
    # Imported on first use, so that solving one puzzle does not wait for every other tool.
    _HOMES = {
        "batch": "batches",
        "convert": "tools.convert",
        "count": "tools.solve",
        "load": "loading",
        "load_all": "loading",
        "parse": "loading",
        "Rule": "tools.rules",
        "rules": "tools.rules",
        "solve": "tools.solve",
    }

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Cell",
]

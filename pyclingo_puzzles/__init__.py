"""A logic-puzzle workbench whose rules are ASP. The names below are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .puzzle import Cell, Clue, Drawn, Entry, Grid, Puzzle, PuzzleError, SideEntry, Sign
from .results import (
    CandidatesResult,
    CheckResult,
    CompareResult,
    CountResult,
    ExplainResult,
    Failure,
    GenerateResult,
    GradeResult,
    RaceTotals,
    Recorded,
    Repair,
    Result,
    Rule,
    SolveResult,
    Step,
    StepsResult,
    Violation,
    Witness,
)

__version__ = "1.2.0"


def _draw(item: Drawn, medium: str) -> Any:
    from .publish import display

    return display.svg(item) if medium == "svg" else display.Renderable(item)


def _record(item: Any) -> str:
    from .formats import records

    return records.write(item)


Drawn.draw, Recorded.write_record = _draw, _record

if TYPE_CHECKING:
    from . import predicates
    from .batches import batch
    from .interchange import to_facts, to_grid, to_sides
    from .loading import load, load_all, parse
    from .publish.book import book
    from .publish.convert import convert
    from .tools.candidates import candidates
    from .tools.check import check
    from .tools.compare import compare
    from .tools.explain import explain
    from .tools.generate import generate
    from .tools.grade import grade
    from .tools.rules import rules
    from .tools.solve import count, solve
    from .tools.steps import steps
else:
    # Imported on first use, so that solving one puzzle does not wait for every other tool.
    _HOMES = {
        "batch": "batches",
        "load": "loading",
        "load_all": "loading",
        "parse": "loading",
        "book": "publish.book",
        "candidates": "tools.candidates",
        "check": "tools.check",
        "compare": "tools.compare",
        "convert": "publish.convert",
        "explain": "tools.explain",
        "generate": "tools.generate",
        "grade": "tools.grade",
        "rules": "tools.rules",
        "count": "tools.solve",
        "solve": "tools.solve",
        "steps": "tools.steps",
        "to_facts": "interchange",
        "to_grid": "interchange",
        "to_sides": "interchange",
    }

    def __getattr__(name: str) -> Any:
        if name == "predicates":
            return import_module(".predicates", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "CandidatesResult",
    "Cell",
    "CheckResult",
    "Clue",
    "CompareResult",
    "CountResult",
    "Entry",
    "ExplainResult",
    "Failure",
    "GenerateResult",
    "GradeResult",
    "Grid",
    "Puzzle",
    "PuzzleError",
    "RaceTotals",
    "Repair",
    "Result",
    "Rule",
    "SideEntry",
    "Sign",
    "SolveResult",
    "Step",
    "StepsResult",
    "Violation",
    "Witness",
    "batch",
    "book",
    "candidates",
    "check",
    "compare",
    "convert",
    "count",
    "explain",
    "generate",
    "grade",
    "load",
    "load_all",
    "parse",
    "predicates",
    "rules",
    "solve",
    "steps",
    "to_facts",
    "to_grid",
    "to_sides",
]

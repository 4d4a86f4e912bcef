"""A kind as its own file declares it: by its `#show` statements, and the tags at its top."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..board import SIDE_LAYERS, Layer
from ..puzzle import PuzzleError
from ..rulebook.library import Source
from ..rulebook.parsing import parse
from .base import Kind

_TAKEN = "B#*.-()[]|,;+="  # they mark a shading, an empty cell or a given, or part cells


def shown_layers(sources: tuple[Source, ...]) -> list[Layer]:
    return [layer for layer in Layer if layer.signature in parse(sources).shown]


def _layers(sources: tuple[Source, ...]) -> tuple[Layer, ...]:
    """Beside `value` or `shaded`, a shown `line` or `border` counts only if a tag says so."""
    shown, named = shown_layers(sources), " ".join(sources[0].tagged("answer"))
    words = named.replace(",", " ").split()
    if not shown or {Layer.VALUE, Layer.SHADED} <= set(shown):
        raise PuzzleError(
            "a kind says either '#show value/2.' (each cell gets a value) or '#show shaded/1.' "
            "(some cells are shaded)" + (", not both" if shown else ", or shows line/2 or border/2")
        )
    for word in words:
        if word not in SIDE_LAYERS:
            raise PuzzleError(f"'%! answer:' takes line or border, not {word!r}")
        if word not in (layer.word for layer in shown):
            raise PuzzleError(f"'%! answer: {word}' needs '#show {word}/2.' too")
    if not shown[0].is_on_sides:
        shown = [layer for layer in shown if not layer.is_on_sides or layer.word in words]
    if {Layer.LINE, Layer.STRANDS} <= set(shown):
        raise PuzzleError("a kind shows line/2 or line/3, not both")
    return tuple(shown)


def _signs(source: Source) -> Iterator[tuple[str, str]]:
    seen = set[str]()
    for text in source.tagged("sign"):
        if not (said := re.fullmatch(r"([^\s\d])\s+([a-z]\w*)", text)) or said[2] == "not":
            raise PuzzleError(
                f"'%! sign:' takes one character and a name, as in 'w white', not {text!r}"
            )
        typed, name = said.groups()
        if typed in _TAKEN:
            raise PuzzleError(f"{typed} cannot be a sign, as it has another meaning in a grid")
        if typed in seen:
            raise PuzzleError(f"the sign {typed} is declared twice")
        seen.add(typed)
        yield typed, name


def _symbols(source: Source, signs: dict[str, str]) -> tuple[str, ...]:
    symbols = tuple(source.tags.get("symbols", "").split())
    for symbol in symbols:
        if not symbol.isalnum() or symbol in signs or symbols.count(symbol) > 1:
            raise PuzzleError(
                f"{symbol!r} cannot be a symbol: each is a different letter or number, and no sign"
            )
    return symbols


def _declared(name: str, sources: tuple[Source, ...]) -> Kind:
    layers, tags, signs = _layers(sources), sources[0].tags, dict(_signs(sources[0]))
    if not re.fullmatch(r"[1-9]\d?", side := tags.get("size", "8")):
        raise PuzzleError(f"'%! size:' takes one side, such as 8, not {side!r}")
    # A part leaves the digits to its whole: a kind that includes sudoku.lp may add some.
    ranged, files = [x for x in sources if "digits" in x.tags], {x.role for x in sources}
    if any(source.tags["digits"] != "1 to side" for source in ranged):
        raise PuzzleError("'%! digits:' takes only the words '1 to side'")
    states = tuple(map(str.strip, tags.get("cells called", "unshaded, shaded").split(",")))
    if len(states) != 2:
        raise PuzzleError("'%! cells called:' takes two names, as in 'empty, a star'")
    if tags.get("numbers", "from 1") not in ("from 0", "from 1"):
        raise PuzzleError("'%! numbers:' takes only the words 'from 0' or 'from 1'")
    has_zeros, has_values = tags.get("numbers") == "from 0", Layer.VALUE in layers
    if has_zeros and has_values:
        raise PuzzleError("values start at 1; to show them from 0, write '%! symbols: 0 1 2 ...'")
    if "symbols" in tags and not has_values:
        raise PuzzleError("'%! symbols:' is for a kind that shows value/2; others have '%! sign:'")
    if (under := tags.get("numbers stand on", "")) and under not in signs.values():
        raise PuzzleError(f"'%! numbers stand on:' takes the name of a '%! sign:', not {under!r}")
    return Kind(
        name,
        layers,
        usual_side=int(side),
        is_square=has_values and any(x.tags.get("part of") not in files for x in ranged),
        needs_regions="regions" in tags,
        states=states,
        has_zeros=has_zeros,
        signs=tuple(signs.items()),
        under_numbers=under,
        symbols=_symbols(sources[0], signs),
    )


@lru_cache(maxsize=64)
def declared(name: str, sources: tuple[Source, ...]) -> Kind:
    parse(sources)  # its errors have their place already
    try:
        return _declared(name, sources)
    except PuzzleError as error:
        raise PuzzleError(f"{sources[0].path}: {error}") from None

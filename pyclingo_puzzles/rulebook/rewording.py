"""clingo's messages in the user's terms: on one line, with the file's own name and line."""

import re
from collections.abc import Callable

from ..puzzle import PuzzleError

Locate = Callable[[int, int], str]
"""Gives `file:line:column` for a line and a column of the text that clingo was handed."""
_PLACE = re.compile(r"<\w+>:(\d+):(\d+)(?:-\d+(?::\d+)?)?: (?:error|info|warning|note): ")


def reworded(message: str, locate: Locate) -> str:
    def place(match: re.Match[str]) -> str:
        return f"{locate(int(match[1]), int(match[2]))}: "

    if unsafe := re.findall(r"note: '(\w+)' is unsafe", message):
        start = _PLACE.match(message)
        return (
            f"{place(start) if start else ''}unsafe variable {', '.join(unsafe)}: every "
            "variable must also occur in a positive atom of the body, such as cell(X)"
        )
    text = " ".join(_PLACE.sub(place, message).split())
    text = re.sub("unexpected <?EOF>?", "the file ends here (is a full stop missing?)", text)
    return text.replace("does not occur in any rule head:", "is never defined (misspelt?):")


def first_error(messages: list[str], error: Exception, locate: Locate) -> PuzzleError:
    first = next((text for text in messages if ": error: " in text), str(error))
    return PuzzleError(reworded(first, locate))

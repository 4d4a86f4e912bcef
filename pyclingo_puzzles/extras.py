"""One line, with the command that mends it, when an optional package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from .puzzle import PuzzleError


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise PuzzleError(
            f"{feature} needs the package {(error.name or '').split('.')[0]}: "
            f'in the project\'s folder, run pip install ".[{extra}]"'
        ) from None

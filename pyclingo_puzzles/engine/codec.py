"""Facts in and answers out, as the clorm predicates declare them.

clorm converts each field. A whole fact would cost it twenty microseconds, several times what
clingo needs to ground one, so each cell and number is converted once and remembered.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

from clorm import Predicate

from ..kinds.atoms import Facts
from .native import Native

_REMEMBERED = 1 << 17


class _Memo(dict[Any, Any]):
    def __init__(self, convert: Callable[[Any], Any]) -> None:
        self._convert = convert

    def __missing__(self, key: Any) -> Any:
        if len(self) > _REMEMBERED:
            self.clear()
        value = self[key] = self._convert(key)
        return value


@cache
def _conversions(field: Any) -> tuple[_Memo, _Memo]:
    def read(handle: int) -> Any:
        value = field.cltopy(Native.symbol(handle))
        return tuple(value) if isinstance(value, Predicate) else value

    def write(value: Any) -> int:
        handle = Native.handle(field.pytocl(value))
        if len(reading) < _REMEMBERED:
            reading[handle] = value
        return handle

    reading = _Memo(read)
    return _Memo(write), reading


class Codec:
    def __init__(self, predicate: type[Predicate]) -> None:
        self.name, self.arity = self.signature = predicate.meta.name, predicate.meta.arity
        fields = (_conversions(field.defn.__class__) for field in predicate.meta)
        self._write, self._read = zip(*fields)

    def symbols(self, rows: Sequence[Any], name: str = "", *first: int) -> list[int]:
        """The atom for each row; under another `name` and with `first` in front, if given."""
        columns = (map(memo.__getitem__, column) for memo, column in zip(self._write, zip(*rows)))
        return Native.functions(
            name or self.name, zip(*(repeat(x, len(rows)) for x in first), *columns)
        )

    def read(self, symbol: int) -> tuple[Any, ...] | None:
        """An atom's last arguments as Python values. None if they are not as declared."""
        arguments = Native.arguments(symbol)[-self.arity :]
        try:
            return tuple([memo[x] for memo, x in zip(self._read, arguments)])
        except (TypeError, ValueError):
            return None


codec = cache(Codec)


def symbols_of(facts: Facts) -> list[int]:
    return [x for predicate, rows in facts.items() for x in codec(predicate).symbols(rows)]

"""Questions about many items at once: minimal refuted sets, and the items that pass a test."""

from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")
_FEW = 100


def _narrow(items: list[T], refute: Callable[[list[T]], list[T] | None]) -> list[T]:
    """Cut a long refuted list down with one question for each item that stays.

    A core from clingo is often all the assumptions up to one that those before it rule out. That
    one matters, so it goes to the front, and the next core ends at the next that does.
    """
    front: list[T] = []
    rest = items
    while rest and (core := refute([*front, rest[-1], *rest[:-1]])) is not None:
        kept = set(core)
        front = [x for x in (*front, rest[-1]) if x in kept]
        rest = [x for x in rest[:-1] if x in kept]
    kept = {*front, *rest}
    return [x for x in items if x in kept]


def shrink(
    items: list[T], refute: Callable[[list[T]], list[T] | None], monotone: bool = True
) -> list[T]:
    """Cut a refuted list down until dropping any one item leaves it unrefuted.

    `refute` gives a refuted sublist, or None. If taking an item away can make matters worse, as
    with a negative rule, an item found to be needed is tested again after each cut.
    """
    items = _narrow(items, refute) if len(items) > _FEW else items
    needed: set[T] = set()
    while (item := next((x for x in items if x not in needed), None)) is not None:
        smaller = refute([x for x in items if x != item])
        if smaller is None:
            needed.add(item)
        else:
            items = smaller
    if not monotone:
        for item in items:
            if (smaller := refute([x for x in items if x != item])) is not None:
                return shrink(smaller, refute, monotone)
    return items


def passing(items: list[T], test: Callable[[list[T]], bool]) -> Iterator[T]:
    """The items that pass by themselves, given that those of a group that passes all do.

    Groups grow while they pass, and shrink to single items where they fail.
    """
    start, size = 0, 1
    while group := items[start : start + size]:
        if test(group):
            yield from group
            start, size = start + size, 2 * size
        elif group[1:]:
            size = len(group) // 2
        else:
            start += 1

"""Minimal refuted sets, by deletion."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def shrink(
    items: list[T], refute: Callable[[list[T]], list[T] | None], monotone: bool = True
) -> list[T]:
    """Cut a refuted list down until dropping any one item leaves it unrefuted.

    `refute` gives a refuted sublist, or None. If taking an item away can make matters worse, as
    with a negative rule, an item found to be needed is tested again after each cut.
    """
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

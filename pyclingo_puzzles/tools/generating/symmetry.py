"""The symmetries that a puzzle's givens and clues can have."""

from collections.abc import Callable, Iterable, Sequence

from ...puzzle import Cell, cells

Shape = tuple[Cell, ...]
_Move = Callable[[int, int, int, int], Cell]  # h and w are the height and the width, plus 1
SYMMETRIES: dict[str, list[_Move]] = {
    "none": [],
    "rotate180": [lambda r, c, h, w: (h - r, w - c)],
    "rotate90": [lambda r, c, h, w: (c, h - r)],
    "mirror": [lambda r, c, h, w: (r, w - c)],
    "flip": [lambda r, c, h, w: (h - r, c)],
    "diagonal": [lambda r, c, h, w: (c, r)],
    "full": [lambda r, c, h, w: (c, h - r), lambda r, c, h, w: (c, r)],
}
FOR_SQUARES = "rotate90", "diagonal", "full"


class Symmetry:
    def __init__(self, name: str, size: tuple[int, int]) -> None:
        self.name, self.moves, self.size = name, SYMMETRIES[name], size

    def images(self, shape: Sequence[Cell]) -> list[Shape]:
        """The shape itself, then its copies on other sets of cells."""
        found, seen = [tuple(shape)], {frozenset(shape)}
        for one in found:
            for move in self.moves:
                image = tuple(move(r, c, self.size[0] + 1, self.size[1] + 1) for r, c in one)
                if frozenset(image) not in seen:
                    seen.add(frozenset(image))
                    found.append(image)
        return found

    def spread(self, some: Iterable[Cell]) -> set[Cell]:
        return {cell for image in self.images(list(some)) for cell in image}

    def fused(self, piece: set[Cell]) -> set[Cell]:
        """The piece, grown by those of its copies that overlap it."""
        for image in self.images(list(piece))[1:]:
            if not piece.isdisjoint(image):
                return self.fused(piece.union(image))
        return piece

    def orbits(self) -> list[list[Cell]]:
        found = (sorted(self.spread([cell])) for cell in cells(self.size))
        return list({orbit[0]: orbit for orbit in found}.values())

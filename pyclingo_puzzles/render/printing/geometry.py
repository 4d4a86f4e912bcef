"""Points and outlines. A cell's centre is the point (row, column), and its side is 1."""

from collections.abc import Iterable
from math import atan2, cos, dist, pi, sin

from ...puzzle import WAYS, Cell
from .pen import Point


def moved(point: Point, step: Point, times: float = 1) -> Point:
    return point[0] + step[0] * times, point[1] + step[1] * times


def heading(start: Point, end: Point) -> Point:
    length = dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def towards(start: Point, end: Point, distance: float) -> Point:
    return moved(start, heading(start, end), distance)


def middle(points: Iterable[Point]) -> Point:
    rows, columns = zip(*points)
    return sum(rows) / len(rows), sum(columns) / len(columns)


def box(centre: Point, height: float, width: float) -> list[Point]:
    corners = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    return [(centre[0] + r * height / 2, centre[1] + c * width / 2) for r, c in corners]


def chevron(tip: Point, way: Point, length: float, spread: float) -> list[Point]:
    back, across = moved(tip, way, -length), (way[1], -way[0])
    return [moved(back, across, spread), tip, moved(back, across, -spread)]


def pill(start: Point, end: Point, radius: float) -> list[Point]:
    angle = atan2(*heading(start, end))
    return [
        moved(centre, (sin(turn), cos(turn)), radius)
        for centre, first in ((end, angle - pi / 2), (start, angle + pi / 2))
        for turn in (first + pi * step / 24 for step in range(25))
    ]


def star(centre: Point, radius: float) -> list[Point]:
    return [
        moved(centre, (-cos(k * pi / 5), sin(k * pi / 5)), radius * (0.4 if k % 2 else 1))
        for k in range(10)
    ]


def outline(cells: Iterable[Cell], inset: float = 0) -> list[list[Point]]:
    """The loops around these cells, found by walking clockwise along their open sides."""
    inside = set(cells)
    sides = [((r, c), (a, b)) for r, c in sorted(inside) for a, b in WAYS]
    todo = {(cell, out) for cell, out in sides if moved(cell, out) not in inside}
    loops = []
    for cell, out in sides:
        loop = []
        while (cell, out) in todo:
            todo.remove((cell, out))
            along = out[1], -out[0]
            ahead = cell[0] + along[0], cell[1] + along[1]
            corner = ahead[0] + out[0], ahead[1] + out[1]
            edge = moved(cell, out, 0.5 - inset)
            if ahead not in inside:
                loop.append(moved(edge, along, 0.5 - inset))
                out = along
            elif corner in inside:
                loop.append(moved(edge, along, 0.5 + inset))
                cell, out = corner, (-along[0], -along[1])
            else:
                cell = ahead
        if loop:
            loops.append(loop)
    return loops

"""The further kinds by puzzlekit, on one CP-SAT worker. It finds only one solution."""

from typing import Any

from .records import Answer, Board, Cell, Record

NAMES = {
    "kuromasu": "kuromasu",
    "nurikabe": "nurikabe",
    "heyawake": "heyawake",
    "star-battle": "starbattle",
    "calcudoku": "ken_ken",
    "skyscrapers": "skyscraper",
    "tents": "tent",
    **{x: x for x in ("kakuro", "slitherlink", "masyu", "yajilin", "nonogram", "shikaku")},
    **{x: x for x in ("akari", "lits", "binairo", "suguru")},
}
_SHADING = {"akari": "o", "tents": "o", "lits": "LITS"}
_SHADING |= dict.fromkeys(("kuromasu", "nurikabe", "heyawake", "star-battle", "nonogram"), "x")
_TYPED = {"white": "w", "black": "b", "block": "x", "tree": "x"}
_TYPED |= {"up": "n", "down": "s", "left": "w", "right": "e"}
_SIGNS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}


def _text(board: Board, held: dict[Cell, Any]) -> list[list[str]]:
    return [[str(held.get(x, "-")) for x in row] for row in board.rows]


def _calcudoku(board: Board) -> dict[str, Any]:
    """A target takes a cell that has no given. A cell in no cage is a region by itself."""
    labels, region = dict[Cell, Any](board.numbers), {x: k for k, x in enumerate(board.cells)}
    for name, cells, (target,) in board.clues:
        if free := [x for x in cells if x not in board.numbers]:
            labels[free[0]] = f"{target}{_SIGNS[name]}"
            region |= dict.fromkeys(cells, region[free[0]])
    return {"grid": _text(board, labels), "region_grid": _text(board, region)}


def _skyscrapers(board: Board) -> dict[str, Any]:
    seen = {tuple(cells): str(count) for _, cells, (count,) in board.clues}
    rows, columns = board.rows, board.lines[board.height :]
    sides = {
        "rows_left": (rows, 1),
        "rows_right": (rows, -1),
        "cols_top": (columns, 1),
        "cols_bottom": (columns, -1),
    }
    return {"val": board.height, "diagonal": False} | {
        side: [seen.get(tuple(line[::way]), "-") for line in lines]
        for side, (lines, way) in sides.items()
    }


def _kakuro(board: Board) -> dict[str, Any]:
    """With a row and a column more, so that every run has a block in front of it."""
    grid = [[["", ""] for _ in range(board.width + 1)] for _ in range(board.height + 1)]
    for _, cells, (total,) in board.clues:
        (r, c), down = cells[0], cells[0][0] != cells[-1][0]
        grid[r - down][c - (not down)][not down] = str(total)
        for r, c in cells:
            grid[r][c] = ["0"]
    text = [[",".join(x) if any(x) else "-" for x in row] for row in grid]
    return {"grid": text, "num_rows": len(text), "num_cols": len(text[0])}


def _lines(board: Board) -> dict[str, Any]:
    told = {tuple(cells): list(map(str, values)) for _, cells, values in board.clues}
    found: list[Any] = [told.get(tuple(line), ["-"]) for line in board.lines]
    found = [x[0] for x in found] if board.kind == "tents" else found
    return {"rows": found[: board.height], "cols": found[board.height :]}


def translate(record: Record) -> dict[str, Any]:
    """The arguments of puzzlekit.solve."""
    board = Board(record)
    shown = board.numbers | {
        x: f"{board.numbers.get(x, '')}{_TYPED[sign]}" for x, sign in board.signs.items()
    }
    data = {"num_rows": board.height, "num_cols": board.width, "grid": _text(board, shown)}
    if board.kind in ("heyawake", "star-battle", "lits", "suguru"):
        data["region_grid"] = _text(board, board.region)
    if board.kind == "heyawake":
        data["grid"] = _text(board, {cell: count for _, (cell,), (count,) in board.clues})
    elif board.kind == "star-battle":
        data["num_stars"] = int(board.const.get("stars", 1))
    by_kind = {"calcudoku": _calcudoku, "skyscrapers": _skyscrapers, "kakuro": _kakuro}
    if more := (by_kind | {"tents": _lines, "nonogram": _lines}).get(board.kind):
        data |= more(board)
    return data


def solve(kind: str, data: dict[str, Any], seconds: float) -> list[list[str]] | None:
    """None if time ran out, and no rows if there is no solution."""
    import puzzlekit

    options = {"num_search_workers": 1, "time_limit_sec": seconds}
    result = puzzlekit.solve(data, NAMES[kind], options)
    if not result.is_solved:
        return [] if result.solution_data["status"] == "Infeasible" else None
    return result.sol_grid.matrix


def agrees(kind: str, rows: list[list[str]], answer: Answer) -> bool:
    at = {(r, c): x for r, row in enumerate(rows, 1) for c, x in enumerate(row, 1)}
    ahead = [((r, c), (r + a, c + b)) for r, c in at for a, b in ((0, 1), (1, 0))]
    if kind in _SHADING:
        return answer.grid == [[int(x in _SHADING[kind]) for x in row] for row in rows]
    if kind == "shikaku":
        return answer.borders == [(x, y) for x, y in ahead if at.get(y, at[x]) != at[x]]
    if kind == "slitherlink":  # a cell's number has a bit for each side, and 1 is the right one
        bits = {x: int(text) if text.isdigit() else 0 for x, text in at.items()}
        drawn = [(x, y) for x, y in ahead if bits[x] & (1 if x[0] == y[0] else 2)]
        return drawn == [(x, y) for x, y in answer.borders if x in at]
    if kind in ("masyu", "yajilin"):  # a cell on the loop has the compass points of its two ends
        on = (pair for pair in ahead if at[pair[0]].isalpha() and len(at[pair[0]]) == 2)
        return answer.lines == [(x, y) for x, y in on if ("e" if x[0] == y[0] else "s") in at[x]]
    added = 1 if kind == "kakuro" else 0
    return answer.grid == [[0 if x == "-" else int(x) for x in row[added:]] for row in rows[added:]]

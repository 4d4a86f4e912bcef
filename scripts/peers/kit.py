"""The further kinds by puzzlekit, on one CP-SAT worker. It finds only one solution."""

from typing import Any

from .records import Board, Cell, Record, Rows

NAMES = {
    "kuromasu": "kuromasu",
    "nurikabe": "nurikabe",
    "heyawake": "heyawake",
    "star-battle": "starbattle",
    "calcudoku": "ken_ken",
    "skyscrapers": "skyscraper",
    "kakuro": "kakuro",
}
_SHADED = "kuromasu", "nurikabe", "heyawake", "star-battle"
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


def translate(record: Record) -> dict[str, Any]:
    """The arguments of puzzlekit.solve."""
    board = Board(record)
    data = {"num_rows": board.height, "num_cols": board.width, "grid": _text(board, board.numbers)}
    if board.kind in ("heyawake", "star-battle"):
        data["region_grid"] = _text(board, board.region)
    if board.kind == "heyawake":
        data["grid"] = _text(board, {cell: count for _, (cell,), (count,) in board.clues})
    elif board.kind == "star-battle":
        data["num_stars"] = int(board.const.get("stars", 1))
    elif board.kind not in _SHADED:
        by_kind = {"calcudoku": _calcudoku, "skyscrapers": _skyscrapers, "kakuro": _kakuro}
        data |= by_kind[board.kind](board)
    return data


def solve(kind: str, data: dict[str, Any], seconds: float) -> Rows | None:
    """None if time ran out, and no rows if there is no solution."""
    import puzzlekit

    options = {"num_search_workers": 1, "time_limit_sec": seconds}
    result = puzzlekit.solve(data, NAMES[kind], options)
    if not result.is_solved:
        return [] if result.solution_data["status"] == "Infeasible" else None
    rows = result.sol_grid.matrix
    if kind in _SHADED:
        return [[int(x == "x") for x in row] for row in rows]
    added = kind == "kakuro"
    return [[0 if x == "-" else int(x) for x in row[added:]] for row in rows[added:]]

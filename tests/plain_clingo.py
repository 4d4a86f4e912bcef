"""What clingo itself makes of some rule files. Nothing here imports the product."""

import clingo

SHADING = "hitori", "kuromasu", "nurikabe", "heyawake", "star-battle"


class Refused(Exception):
    """The files are faulty, refuse a clue, or allow an answer that is no grid."""


def facts(kind, grid, clues=(), regions=None):
    text = [f"grid({len(grid)},{len(grid[0])})."] + ["box(2,2)."] * (kind == "sudoku")
    name = "number" if kind in SHADING else "given"
    for r, row in enumerate(grid, 1):
        text += (f"{name}(({r},{c}),{v})." for c, v in enumerate(row, 1) if v)
    for r, row in enumerate(regions or (), 1):
        text += (f"region(({r},{c}),{b})." for c, b in enumerate(row, 1) if b)
    for i, clue in enumerate(clues, 1):
        text.append(f"clue({i},{clue.rule.replace('-', '_')}).")
        text += (f"clue_cell({i},{k},({r},{c}))." for k, (r, c) in enumerate(clue.cells, 1))
        text += (f"clue_value({i},{k},{v})." for k, v in enumerate(clue.values, 1))
    return " ".join(text)


def solutions(files, kind, grid, clues=(), most=600, regions=None, **const):
    """Sorted grids; None if there are more than `most`."""
    answer = "shaded/1" if kind in SHADING else "value/2"
    arguments = [f"-n{most + 1}", "--project=project", *(f"-c{k}={v}" for k, v in const.items())]
    control, found = clingo.Control([*arguments, "--eq=0"], logger=lambda *_: None), set()
    try:
        for file in files:
            control.load(str(file))
        control.add(facts(kind, grid, clues, regions) + f"#project {answer}. #show {answer}.")
        control.ground([("base", [])])
    except RuntimeError as error:
        raise Refused from error
    atoms = control.symbolic_atoms
    if any(atom.is_fact for atom in atoms.by_signature("malformed", 2)):
        raise Refused
    with control.solve(yield_=True) as models:
        for model in models:
            found.add(_grid(model.symbols(shown=True), kind, len(grid), len(grid[0])))
    return sorted(found) if len(found) <= most else None


def _grid(symbols, kind, rows, columns):
    held = {(r, c): [] for r in range(1, rows + 1) for c in range(1, columns + 1)}
    for symbol in symbols:
        cell, *value = symbol.arguments
        cell = tuple(part.number for part in cell.arguments)
        if cell not in held:
            raise Refused
        held[cell].append(value[0].number if value else 1)
    if kind == "kakuro":
        if any(len(x) > 1 for x in held.values()):
            raise Refused
    elif kind not in SHADING and any(len(x) != 1 or not 1 <= x[0] <= rows for x in held.values()):
        raise Refused
    return tuple(tuple(sum(held[r, c]) for c in range(1, columns + 1)) for r in range(1, rows + 1))

"""The package's shape, as docs/design.md gives it."""

import ast
import re
from collections import Counter

import networkx as nx
from conftest import ROOT

PACKAGE = ROOT / "pyclingo_puzzles"
LAYERS = [
    *("puzzle", "board", "results", "decoding", "storage", "extras", "rulebook", "kinds", "glyphs"),
    *("predicates", "formats", "render", "engine", "options", "loading", "interchange", "batches"),
    *("tools", "browser", "publish", "editor", "cli", "__main__"),
]
TREES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def nodes(tree, typing=True):
    """Without `typing`, those that only a type checker reads are left out."""
    yield tree
    if typing or not (isinstance(tree, ast.If) and ast.unparse(tree.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(tree):
            yield from nodes(child, typing)


def imports(module, typing=True):
    for node in nodes(TREES[module], typing):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = [*module.split(".")[: -node.level], *filter(None, [node.module])]
            for alias in node.names:
                names = (
                    [*base, alias.name],
                    [*base, alias.name, "__init__"],
                    base,
                    [*base, "__init__"],
                )
                yield from [x for x in map(".".join, names) if x in TREES][:1]


def layer(module):
    return module.split(".")[0]


def test_imports_go_one_way():
    edges = [(module, other) for module in TREES for other in imports(module)]
    assert len(edges) > 300
    assert [x for x in edges if LAYERS.index(layer(x[0])) < LAYERS.index(layer(x[1]))] == []


def test_there_is_no_import_cycle():
    graph = nx.DiGraph((module, other) for module in TREES for other in imports(module, False))
    assert next(nx.simple_cycles(graph), None) is None


def test_each_module_has_a_name_of_its_own():
    names = Counter(module.split(".")[-1] for module in TREES)
    assert [name for name, count in names.items() if count > 1] == ["__init__"]


def holding(pattern):
    return {module for module, tree in TREES.items() if re.search(pattern, ast.unparse(tree))}


def test_only_the_engine_sees_a_solver():
    assert holding(r"\b_internal\b|\._rep\b|\b_lib\b") == {"engine.native"}
    assert set(map(layer, holding(r"import .*\b(Control|Solver|Native|Grounder)\b"))) == {"engine"}
    assert set(map(layer, holding(r"\._solver\b|\.control\b"))) == {"engine"}


def test_only_kinds_and_formats_ask_which_kind_it_is():
    asking = holding(r"""['"](hitori|sudoku)['"]|kinds\.(hitori|sudoku)""")
    assert set(map(layer, asking - {"predicates"})) == {"kinds", "formats"}  # that only exports Box

"""The few hot calls that go straight to clingo's C API.

clingo's Python wrappers cost more than solving an easy Sudoku does, and they register a
callback in which Ctrl-C kills the process. Here a symbol is its C handle, a plain integer
that is valid for the life of the process. No other module touches clingo's private names.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from clingo import Backend, Control, Symbol, _internal

_ffi: Any = _internal._ffi  # type: ignore[attr-defined]
_lib: Any = _internal._lib  # type: ignore[attr-defined]
_check = _internal._handle_error

Term = int | tuple["Term", ...]


def handle(symbol: Symbol) -> int:
    return int(symbol._rep)


def symbol(handle: int) -> Symbol:
    return Symbol(handle)


def function(name: str, arguments: Sequence[int]) -> int:
    out = _ffi.new("clingo_symbol_t*")
    _check(_lib.clingo_symbol_create_function(name.encode(), arguments, len(arguments), True, out))
    return int(out[0])


@lru_cache(maxsize=1 << 17)
def term(value: Term) -> int:
    if isinstance(value, tuple):
        return function("", [term(item) for item in value])
    out = _ffi.new("clingo_symbol_t*")
    _lib.clingo_symbol_create_number(value, out)
    return int(out[0])


def arguments(handle: int) -> list[int]:
    items, size = _ffi.new("clingo_symbol_t**"), _ffi.new("size_t*")
    _check(_lib.clingo_symbol_arguments(handle, items, size))
    return _ffi.unpack(items[0], size[0]) if size[0] else []


@lru_cache(maxsize=1 << 17)
def value(handle: int) -> Any:
    """The reverse of `term`. Anything else comes back as its text."""
    found, kind = Symbol(handle), _lib.clingo_symbol_type(handle)
    if kind == _lib.clingo_symbol_type_number:
        return found.number
    if kind == _lib.clingo_symbol_type_function and not found.name:
        return tuple(map(value, arguments(handle)))
    return str(found)


def add_facts(backend: Backend, name: str, rows: Iterable[Sequence[int]]) -> None:
    """Add name(row) as a fact for each row of symbol handles."""
    made, atom = _ffi.new("clingo_symbol_t*"), _ffi.new("clingo_atom_t*")
    create, add, rule = (
        _lib.clingo_symbol_create_function,
        _lib.clingo_backend_add_atom,
        _lib.clingo_backend_rule,
    )
    text, target, null = _ffi.new("char[]", name.encode()), backend._rep, _ffi.NULL
    for row in rows:
        if not (
            create(text, row, len(row), True, made)
            and add(target, made, atom)
            and rule(target, False, atom, 1, null, 0)
        ):
            _check(False)


def add_symbols(backend: Backend, symbols: Iterable[int]) -> None:
    """Add each symbol as a fact."""
    given, atom = _ffi.new("clingo_symbol_t*"), _ffi.new("clingo_atom_t*")
    add, rule = _lib.clingo_backend_add_atom, _lib.clingo_backend_rule
    target, null = backend._rep, _ffi.NULL
    for item in symbols:
        given[0] = item
        if not (add(target, given, atom) and rule(target, False, atom, 1, null, 0)):
            _check(False)


def forbid_pairs(backend: Backend, pairs: Iterable[tuple[int, int]], guard: int) -> None:
    """Add `:- first, second, guard.` for each pair of literals."""
    body = _ffi.new("clingo_literal_t[]", [0, 0, guard])
    rule, target, null = _lib.clingo_backend_rule, backend._rep, _ffi.NULL
    for body[0], body[1] in pairs:
        if not rule(target, False, null, 0, body, 3):
            _check(False)


def atoms(control: Control, name: str, arity: int, true: int = 1) -> dict[int, int]:
    """The ground atoms of a predicate, as symbol handle -> literal. Facts get `true`."""
    table = control.symbolic_atoms._rep
    signature = _ffi.new("clingo_signature_t*")
    at = _ffi.new("clingo_symbolic_atom_iterator_t*")
    flag, found, literal = _ffi.new("bool*"), _ffi.new("clingo_symbol_t*"), _ffi.new("int32_t*")
    _check(_lib.clingo_signature_create(name.encode(), arity, True, signature))
    _check(_lib.clingo_symbolic_atoms_begin(table, signature, at))
    result = {}
    while _lib.clingo_symbolic_atoms_is_valid(table, at[0], flag) and flag[0]:
        here = at[0]
        _lib.clingo_symbolic_atoms_symbol(table, here, found)
        _lib.clingo_symbolic_atoms_is_fact(table, here, flag)
        _lib.clingo_symbolic_atoms_literal(table, here, literal)
        if flag[0] or literal[0]:  # an atom listed with literal 0 is false
            result[found[0]] = true if flag[0] else literal[0]
        _lib.clingo_symbolic_atoms_next(table, here, at)
    return result


class Outcome(NamedTuple):
    exhausted: bool
    interrupted: bool
    core: list[int]


def solve(
    control: Control, assumptions: list[int], on_model: Callable[[list[int]], bool] | None
) -> Outcome:
    """Search in this thread. `on_model` gets the shown symbols, and returns False to stop."""
    pointer = _ffi.new("clingo_solve_handle_t**")
    mode = _lib.clingo_solve_mode_yield if on_model else 0
    null = _ffi.NULL
    _check(
        _lib.clingo_control_solve(
            control._rep, mode, assumptions, len(assumptions), null, null, pointer
        )
    )
    search, size = pointer[0], _ffi.new("size_t*")
    try:
        model, shown = _ffi.new("clingo_model_t**"), _lib.clingo_show_type_shown
        while on_model:
            _check(_lib.clingo_solve_handle_resume(search))
            _check(_lib.clingo_solve_handle_model(search, model))
            if not model[0]:
                break
            _check(_lib.clingo_model_symbols_size(model[0], shown, size))
            symbols = _ffi.new("clingo_symbol_t[]", size[0])
            _check(_lib.clingo_model_symbols(model[0], shown, symbols, size[0]))
            if not on_model(_ffi.unpack(symbols, size[0])):
                return Outcome(False, False, [])
        result = _ffi.new("clingo_solve_result_bitset_t*")
        _check(_lib.clingo_solve_handle_get(search, result))
        bits, core = result[0], list[int]()
        if bits & _lib.clingo_solve_result_unsatisfiable:
            literals = _ffi.new("clingo_literal_t**")
            _check(_lib.clingo_solve_handle_core(search, literals, size))
            core = _ffi.unpack(literals[0], size[0]) if size[0] else []
        interrupted = bool(bits & _lib.clingo_solve_result_interrupted)
        exhausted = bool(bits & _lib.clingo_solve_result_exhausted) and not interrupted
        return Outcome(exhausted, interrupted, core)
    finally:
        _check(_lib.clingo_solve_handle_close(search))

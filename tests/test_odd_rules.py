"""Legal ASP that few would write, which the engine's own machinery must not trip over."""

import shutil

import pytest
from conftest import ROOT

import pyclingo_puzzles as pz

EMPTY = ((0,) * 4,) * 4
LATIN = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
GRID = '#include "grid.lp". #show value/2.\n'


def said(result):
    return " ".join(result.warnings)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(ROOT / "asp", tmp_path / "asp")


@pytest.mark.parametrize("name", ["shot", "broken", "offered", "lost"])
def test_a_predicate_may_have_any_name(write, name):
    rule = write("my.lp", f":- given(X,_), {name}. {name} :- given(_,4).")
    for digit, count in (1, 72), (4, 0), (2, 72):
        assert pz.count([[digit, 0, 0, 0], *EMPTY[1:]], rules=[rule]).count == count


def test_givens_are_no_assumptions_if_a_far_value_meets_them(write):
    text = "{ value(X,1..20) } = 1 :- cell(X). :- given(X,V), not value(X,V), not value(X,V+10)."
    kind = write("big.lp", GRID + text)
    assert [pz.count([[1, 2]], kind=kind).count for _ in range(3)] == [4, 4, 4]
    assert pz.candidates([[1, 2]], kind=kind).candidates == (((1, 11), (2, 12)),)


def test_zero_is_no_value(write):
    with pytest.raises(pz.PuzzleError, match="values start at 1"):
        pz.count([[0, 0]], kind=write("bits.lp", GRID + "{ value(X,0..1) } = 1 :- cell(X)."))


def test_only_solve_and_count_are_ever_lazy(write):
    rules = [write("my.lp", "#const connectivity = lazy. [override]")]
    touching = [[1, 1, 0], [0, 0, 0], [0, 0, 0]]
    assert pz.check(LATIN, touching, kind="hitori", rules=rules).status == "broken"
    assert len(pz.explain(LATIN, kind="hitori", rules=rules).ambiguous) == 9
    assert pz.count(LATIN, kind="hitori", rules=rules).count == pz.count(LATIN, kind="hitori").count


def test_an_override_wins_wherever_it_stands(write):
    write("part.lp", "#const strict = 0. :- strict = 1, shaded((1,1)).")
    text = '#include "part.lp". #const strict = 1. [override] { shaded((1,1)) }. #show shaded/1.'
    assert pz.count([[0]], kind=write("my.lp", text)).count == 1


def test_a_clue_may_not_be_named_as_a_constant(write):
    rule = write("my.lp", ":- clue(I,corners), clue_cell(I,_,X), not shaded(X).")
    puzzle = pz.Puzzle("hitori", ((1, 2), (2, 1)), clues=(pz.Clue("corners", ((1, 1),)),))
    with pytest.raises(pz.PuzzleError, match=r"redundant\.lp:\d+ makes its name a #const"):
        pz.count(puzzle, rules=[rule])


@pytest.mark.parametrize("engine", ["clingo", "cadical"])
def test_an_external_with_a_rule_is_no_external(write, engine):
    rule = write("my.lp", "#external a. [true] a :- value((1,1),1). :- not a.")
    assert len(pz.solve(EMPTY, limit=0, engine=engine, rules=[rule]).solutions) == 72


@pytest.mark.parametrize("name", ["add", "cage"])
def test_a_clue_may_be_read_at_one_remove_and_in_an_included_file(write, name):
    write(
        "sums.lp",
        "target(I,Op,T) :- clue(I,Op), clue_value(I,1,T).\n"
        f":- target(I,{name},T), #sum {{ V,X : clue_cell(I,_,X), value(X,V) }} != T.",
    )
    kind = write("my.lp", GRID + '#include "sums.lp". { value(X,1..3) } = 1 :- cell(X).')
    clue = pz.Clue(name, ((1, 1), (1, 2)), (3,))
    assert pz.count(pz.Puzzle(kind, ((0, 0),), clues=(clue,))).count == 2
    with pytest.raises(pz.PuzzleError, match="no rule reads the clue"):
        pz.count(pz.Puzzle(kind, ((0, 0),), clues=(pz.Clue("ad", clue.cells, (3,)),)))


def test_givens_may_be_blocks(write, monkeypatch):
    monkeypatch.setattr("pyclingo_puzzles.publish.books.examples._PATIENCE", 0.2)  # it has none
    kind = write("my.lp", GRID + "{ value(X,2) } = 1 :- cell(X), not given(X,_).")
    assert pz.solve([[1, 0]], kind=kind).solutions == (((0, 2),),)
    assert pz.explain([[1, 0]], kind=kind).status == "unique"
    with pytest.warns(UserWarning, match="opens with no comment"):
        assert pz.book([[[1, 0]]], kind=kind).startswith(b"%PDF")


def test_a_box_that_no_rule_reads_is_warned_of(write):
    latin = write("my.lp", GRID + "{ value(X,1) } = 1 :- cell(X).")
    result = pz.count(pz.Puzzle("sudoku", EMPTY, box=(1, 4)), encodings=latin)
    assert "no rule reads box/2" in said(result)


def test_a_slip_in_the_head_of_a_part_or_a_choice_is_warned_of(write, copy):
    part = copy / "parts/connectivity-reach.lp"
    part.write_text(part.read_text().replace("reached(Y) :-", "reachd(Y) :-"))
    assert "reachd/1; is it meant to be reached/1?" in said(pz.count(LATIN, encodings=copy))
    rule = write("my.lp", "{ in_hous((I,I),d) } = 1 :- digit(I).")
    assert "meant to be in_house/2?" in said(pz.count(EMPTY, rules=[rule]))


def test_rules_that_have_an_effect_get_no_warning(write, copy):
    rule = write("my.lp", "-s(X) :- number(X,1). s(X) :- shaded(X).")
    assert not pz.count(LATIN, kind="hitori", rules=[rule]).warnings
    assert "nothing uses" not in said(pz.count(EMPTY, rules=[copy / "rules/cage.lp"]))


@pytest.mark.parametrize("opening", ["", "%! rests on: sudoko.lp:repeat\n"])
def test_a_shortcut_to_nothing_is_warned_of(copy, opening):
    (copy / "shortcuts/mine.lp").write_text(opening + ":- value((1,1),1).")
    result = pz.count(EMPTY, encodings=copy)
    assert (result.count, "mine.lp: this shortcut is not used" in said(result)) == (288, True)


def test_no_solution_is_lost_where_an_aggregate_counts_equivalent_atoms(write):
    # With r1c2 unshaded, exactly four of these hold if r1c3 is unshaded too. By its default
    # preprocessing, clingo finds no answer at all.
    rules = """#include "grid.lp". #show shaded/1.
        { shaded(X) } :- cell(X).  :- shaded((1,2)).
        a :- shaded((1,2)).  b :- a.  b :- shaded((1,2)).
        c :- shaded((1,1)).  c :- not shaded((1,2)), not b.
        d :- c.  e :- not a.  f :- not c.  g :- d, shaded((1,1)).  g :- not a.
        :- { shaded((1,2)); shaded((1,3)); e; g; d; f; c; b; a } != 4."""
    found = pz.solve([[0] * 3], kind=write("my.lp", rules), limit=0).solutions
    assert sorted(found) == [((0, 0, 0),), ((1, 0, 0),)]


def test_a_clue_is_spare_if_another_has_the_same_effect():
    rule = "some :- clue(I,mark). :- some, value((1,1),1)."
    puzzle = pz.parse("box: 1x2\nsize: 2\nmark: r1c1\nmark: r2c2")
    assert pz.explain(puzzle, rules=[rule]).redundant_clues == puzzle.clues

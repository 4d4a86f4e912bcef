"""The kinds and added rules under which two sides are compared."""

from collections.abc import Iterator

from ...kinds import KINDS, kind_named, kind_names
from ...kinds.atoms import signature
from ...puzzle import Puzzle, PuzzleError, blank
from ...rulebook.dependencies import defined, following, read
from ...rulebook.library import Source, roles_of
from ...rulebook.parsing import parse
from .sides import ANSWERS, Side, Subject


def _rests_on(shortcut: Source) -> list[str]:
    return [item.partition(":")[0] for item in shortcut.tags["rests on"].split()]


def _kind_of(side: Side, other: Side) -> str | None:
    """The kind that a side says or shows it is."""
    if side.form == "kind":
        return side.given
    if side.form in ("folder", "shortcut"):
        return None
    first, *_ = sources = side.sources
    stem = first.role.removesuffix(".lp")
    if named := first.tags.get("kind", stem if stem in kind_names(other.files) else None):
        return named
    statements = parse(sources).statements
    mentioned = read(statements) | defined(statements)
    for name, kind in KINDS.items():
        facts = kind.shape_facts(Puzzle(name, blank((kind.usual_side,) * 2)))
        special = set(map(signature, facts)) - {("grid", 2)}
        own = read(s for s in statements if s.source == first)
        if special & own or (side.form == "rule" and kind.layers[0].signature in mentioned):
            return name
    return None


def _edited(one: Side, other: Side, subject: Subject) -> set[str]:
    texts = [{(s.role, s.text) for s in side.meaning(subject).meaning} for side in (one, other)]
    return {role for role, _ in texts[0] ^ texts[1]}


def _meets_edit(one: Side, other: Side, subject: Subject) -> bool:
    """Whether the rule reads a helper that the kind's edit can change, or adds to one that it uses.

    The kinds may then be the same alone, and yet differ with the rule.
    """
    bare = Subject(subject.kind)
    kinds = [parse(side.meaning(bare).meaning).statements for side in (one, other)]
    trees = [{s.outline.tree for s in statements} for statements in kinds]
    changed = [
        s for statements in kinds for s in statements if s.outline.tree in trees[0] ^ trees[1]
    ]
    if not changed:
        return False
    rule = [
        s for s in parse(one.meaning(subject).meaning).statements if s.outline.tree not in trees[0]
    ]
    every = [*kinds[0], *kinds[1]]
    answers = set(kind_named(subject.kind, one.files).signatures[0])
    helpers = [s for s in every if not s.outline.defines & answers]
    return bool(
        read(rule) & following(helpers, defined(changed) - answers)
        or following(every, defined(rule)) & (read(changed) | defined(changed))
    )


def _of_folders(
    one: Side, other: Side, kind: str | None, rules: tuple[str, ...]
) -> Iterator[Subject]:
    """Each kind and each named rule that is not the same text on both sides, or meets an edit."""
    both = [x for x in kind_names(one.files) if x in other.files.names("")]
    for name in [kind] if kind else both:
        fitting = all(one.files.rule(x).tags.get("kind", name) == name for x in rules)
        if not (kind or fitting):
            continue
        edited = _edited(one, other, Subject(name, rules))
        if kind or edited:
            yield Subject(name, rules)
        for rule in () if rules else one.files.names("rules"):
            meant = one.files.rule(rule).tags.get("kind", name) == name
            if meant and rule in other.files.names("rules"):
                subject = Subject(name, (rule,))
                if _edited(one, other, subject) - edited or (
                    edited and _meets_edit(one, other, subject)
                ):
                    yield subject


def remarks(one: Side, other: Side) -> Iterator[str]:
    """What a `same` between these two might be taken to say, and does not."""
    if (one.form == "rule") != (other.form == "rule") and other.form != "shortcut":
        rule = one if one.form == "rule" else other
        yield f"{rule.name} makes no answer itself, so it is taken as a rule added to the kind."
    if {one.form, other.form} <= {"kind", "encoding"}:
        for tag in "answer", "numbers", "sign", "symbols":
            if one.sources[0].tagged(tag) != other.sources[0].tagged(tag):
                yield f"Their '%! {tag}:' tags differ, but both are read with the kind's tags."
    if one.form == other.form == "folder":
        names = [{*side.files.names(""), *side.files.names("rules")} for side in (one, other)]
        if lone := sorted(names[0] ^ names[1]):
            yield f"Left out, as only one folder has them: {', '.join(lone)}."
    if other.form == "folder" and one.form in ("folder", "kind"):
        known = {one.files.file("shortcuts", x).text for x in one.files.names("shortcuts")}
        for shortcut in (other.files.file("shortcuts", x) for x in other.files.names("shortcuts")):
            if shortcut.text not in known:
                how = "it" if "rests on" in shortcut.tags else "a shortcut that includes it"
                yield f"{shortcut.path} differs, and is not tried: compare {other.name} with {how}."


def _of_shortcut(
    one: Side, shortcut: Source, kind: str | None, rules: tuple[str, ...]
) -> Iterator[Subject]:
    files, roles = one.files, _rests_on(shortcut)
    stems = [role.removesuffix(".lp") for role in roles]
    kinds = kind_names(files)
    named = [x for x in dict.fromkeys(stems) if x in files.names("rules")]
    for name in [kind] if kind else sorted(kinds, key=lambda x: (x not in stems, x not in KINDS)):
        there = set(roles_of(one.meaning(Subject(name)).meaning))
        more = tuple(x for x in named if f"{x}.lp" not in there)
        if kind or there.issuperset(set(roles) & {f"{x}.lp" for x in kinds}):
            fitting = all(f"{files.rule(x).tags.get('kind', name)}.lp" in there for x in more)
            subject = Subject(name, (*rules, *more))
            if fitting and roles[0] in roles_of(one.meaning(subject).meaning):
                yield subject
                return
    raise PuzzleError(f"{shortcut.path}: it rests on {roles[0]}, which {one.name} does not use")


def subjects(
    one: Side, other: Side, kind: str | None, hint: str | None, rules: tuple[str, ...]
) -> list[Subject]:
    """`kind` was asked for; `hint` serves if the sides do not show theirs."""
    kind = kind or _kind_of(one, other) or _kind_of(other, one) or hint
    whole = next((side for side in (one, other) if side.form == "encoding"), None)
    if not kind and whole:
        if not ANSWERS & parse(whole.sources).shown.keys():
            raise PuzzleError(f"{whole.name}: say which kind of puzzle this is for, with --kind")
        if "folder" in (one.form, other.form):
            raise PuzzleError(f"{whole.name}: say which of the folder's kinds it is, with --kind")
        kind = whole.given
    if other.form == "shortcut":
        return list(_of_shortcut(one, other.sources[0], kind, rules))
    if {one.form, other.form} <= {"folder", "kind"} and "folder" in (one.form, other.form):
        return list(_of_folders(one, other, kind, rules)) or [Subject(x, rules) for x in KINDS]
    if not kind:
        raise PuzzleError(f"{other.name}: say which kind of puzzle this is for, with --kind")
    return [Subject(kind, rules)]

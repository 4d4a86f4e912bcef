"""What a technique is told of a position, and what it answers. See docs/techniques.md."""

from clorm import Predicate, Raw

from ...kinds.atoms import Place


class Open(Predicate, name="open"):
    cell: Place


class Known(Predicate, name="known"):
    cell: Place
    value: int


class Candidate(Predicate, name="candidate"):
    cell: Place
    value: int


class JustPlaced(Predicate, name="just_placed"):
    cell: Place
    value: int


class Changed(Predicate, name="changed"):
    cell: Place


class Placed(Predicate, name="place"):
    why: Raw
    cell: Place
    value: int


class Removed(Predicate, name="remove"):
    why: Raw
    cell: Place
    value: int


class OneOf(Predicate, name="one_of"):
    why: Raw
    cell: Place
    value: int


class AtMostOne(Predicate, name="at_most_one"):
    why: Raw
    cell: Place
    value: int


class EntryOf(Predicate, name="entry_of"):
    group: Raw
    cell: Place
    value: int


class Needs(Predicate, name="needs"):
    why: Raw
    called: Raw
    group: Raw


class Within(Predicate, name="within"):
    why: Raw
    called: Raw
    group: Raw


class Uses(Predicate, name="uses"):
    why: Raw
    cell: Place


class UsesEntry(Predicate, name="uses"):
    why: Raw
    cell: Place
    value: int


class UsesClue(Predicate, name="uses_clue"):
    why: Raw
    clue: int

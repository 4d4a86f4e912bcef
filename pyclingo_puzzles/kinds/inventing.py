"""What the generator tells a rule file's `#program describe`."""

from clorm import ConstantStr, Predicate


class NewClue(Predicate, name="new_clue"):
    id: int
    rule: ConstantStr

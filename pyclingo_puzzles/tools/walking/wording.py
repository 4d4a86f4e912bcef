"""Moves as steps in words. A technique's own sentence comes from its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from ...board import Layer, Side, Slot, cell_entries, only_cells, only_sides, side_entries
from ...engine.naming import Namer
from ...engine.reasoning.arguing import Argument, Link
from ...engine.reasoning.deducing import Deduction, Groups
from ...engine.reasoning.network import Idea
from ...engine.reasoning.trying import Trial
from ...puzzle import Cell, cell_name, joined, with_regions_placed
from ...results import Step
from ...rulebook.relaxing import in_words
from ...rulebook.techniques import Technique
from .path import Path
from .position import Move, Position

LONGEST = 80  # words in a reason
_FEW = 4  # candidates of a cell, cells with those, or sets of digits: more are not listed


def is_short(text: str) -> bool:
    return len(text.split()) <= LONGEST


def capital(text: str) -> str:
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]  # r1c1 stays as it is


class Told(NamedTuple):
    because: str
    cells: Sequence[Cell]
    details: Sequence[str] = ()
    is_concluded: bool = False
    """Whether `because` says what follows, too."""


class Teller:
    """Plays moves through again, since what is worth saying depends on those that were told."""

    def __init__(self, way: Path) -> None:
        self.job, self._slots, self._reasoner = way.job, way.slots, way.reasoner
        self.position = Position(way.slots, Groups([]))

    @cached_property
    def _namer(self) -> Namer:
        return Namer(self._slots.relaxed, self._slots.atoms)

    def _idea(self, link: Link) -> Idea | None:
        return self._reasoner.trail.network.idea_of.get(link.breach)

    def _names(self, slots: Iterable[Slot]) -> str:
        return joined(self.job.board.names(slots))

    def _values(self, slot: Slot, values: Iterable[int]) -> str:
        words = [self.job.kind.state(slot, value) for value in sorted(values)]
        return joined(words or ["nothing"], "or")

    def _states(self, said: Iterable[tuple[Slot, str]]) -> list[str]:
        slots: dict[str, list[Slot]] = defaultdict(list)
        for slot, what in said:
            slots[what].append(slot)
        return [f"{self._names(x)} {'are' if x[1:] else 'is'} {what}" for what, x in slots.items()]

    def _claims(self, literals: Iterable[int]) -> list[str]:
        """Of each slot, its value, or else what it loses or has left, whichever is shorter."""
        choice, said = self._slots.choice, {}
        for slot, own in groupby(sorted(literals, key=abs), self._slots.slot):
            values = defaultdict[bool, list[int]](list)
            for x in own:
                values[x in choice].append((choice.get(x) or choice[-x]).value)
            lost = values[False]
            left = values[True] or [x for x in self.position.left(slot) if x not in lost]
            is_shorter = values[True] or 0 < len(left) < len(lost)
            if is_shorter:
                said[slot] = self._values(slot, left)
            elif lost == [0] and isinstance(slot, Side):
                said[slot] = "drawn"
            else:
                said[slot] = f"not {self._values(slot, lost)}"
        return self._states(said.items())

    def _candidates(self, slots: Iterable[Slot]) -> str:
        """A sentence on those that have few, which a player would have pencilled in."""
        left = {x: self.position.left(x) for x in slots if x in self.position.unsettled}
        narrow = [
            (slot, self._values(slot, values))
            for slot, values in left.items()
            if len(values) <= _FEW and len(values) < len(self._slots.entries[slot])
        ]
        return f"So far, {'; '.join(self._states(narrow))}. " if 0 < len(narrow) <= _FEW else ""

    def _title(self, idea: Idea) -> str:
        if idea.clue is not None:
            clue = self.job.puzzle.clues[idea.clue]
            form = self.job.program.clue_forms.get(clue.rule)
            called = (form and form.called) or clue.rule.replace("-", " ")
            words = [called, *map(str, clue.values)]
            return f"the {' '.join(words)} at {cell_name(clue.cells[0])}"
        cells = self._namer.name(next(iter(idea.breaches)), self.job).violation.cells
        at = f" at {self._names(cells)}" if 0 < len(cells) <= _FEW else ""
        return f"{idea.constraint.called}{at}"

    def emptied(self, slot: Slot) -> str:
        is_digit = self.job.board.layer_of(slot) is Layer.VALUE
        return f"{self._names([slot])} has no {'digit' if is_digit else 'value'} left"

    def breach(self, link: Link) -> tuple[str, tuple[Cell, ...]]:
        """What goes wrong unless the link holds, and where."""
        if link.breach:
            breach = self._namer.name(link.breach, self.job)
            return breach.words, breach.violation.cells
        first = next((x for x in link.clause.literals if abs(x) in self._slots.choice), 0)
        if not first:
            return "the rules cannot be met", ()
        slot = self._slots.slot(first)
        words = self.emptied(slot) if first > 0 else f"{self._names([slot])} cannot be both"
        return words, tuple(self.job.board.cells_at(slot))

    def _links(self, argument: Argument, form: str = "{}, {}") -> Iterator[str]:
        """A clause for each link, but for what a placed value plainly rules out."""
        (*links, end), position = argument.links, self.position
        # Several arguments are found at once, and one told earlier may have cut this one short.
        for number, link in enumerate(links):
            is_lost = link.literal in self._slots.choice and link.literal not in position.placed
            if not position.is_news(link.literal) and (is_lost or -link.literal in position.placed):
                links, end = links[:number], link
                break

        def is_worth_telling(link: Link) -> bool:
            idea = self._idea(link)
            is_spoken = link.literal in argument.cases or (idea and not idea.is_unspoken)
            return position.is_news(link.literal) and bool(
                is_spoken or link.literal in position.open
            )

        for _, run in groupby(filter(is_worth_telling, links), partial(self._cause, argument)):
            first, *rest = same = list(run)
            claim, idea = joined(self._claims(x.literal for x in same)), self._idea(first)
            if case := argument.cases.get(first.literal):
                yield from self._case(case, claim)
            elif not idea:
                yield form.format(claim, "as nothing else is left there")
            elif rest and len({x.breach for x in same}) > 1 and idea.clue is None:
                yield form.format(claim, f"by {idea.constraint.called}")
            elif first.literal in self._slots.choice and len({x.breach for x in same}) == 1:
                yield form.format(claim, f"or else {self.breach(first)[0]}")
            else:
                yield form.format(claim, f"by {self._title(idea)}")
        yield self.breach(end)[0]

    def _cause(self, argument: Argument, link: Link) -> object:
        """Links that follow one another with the same cause are told together."""
        idea, literals = self._idea(link), link.clause.literals
        if link.literal in argument.cases:
            return link.literal
        if idea and idea.clue is None and len(literals) == 2 and link.clause.breach:
            return idea.name, *(x for x in literals if x != link.literal)
        return link.breach if link.literal in self._slots.choice else idea

    def _case(self, case: Argument, claim: str) -> Iterator[str]:
        words = f"{claim}, since otherwise {_chain(list(self._links(case, '{} ({})')))}"
        if len(words.split()) <= LONGEST / 2:
            yield words
        else:
            *links, end = self._links(case)
            yield f"suppose also that {self._claims([case.supposed])[0]}"
            yield from (f"in that case, {link}" for link in links)
            yield f"that case fails, as {end}; so {claim}"

    def _supposed(self, argument: Argument) -> Told:
        slots, (*links, end) = self._slots, self._links(argument)
        used = dict.fromkeys(map(slots.slot, argument.grounds[0]))
        start = f"{self._candidates(used)}Suppose {self._claims([argument.supposed])[0]}."
        whole = f"{start} Then {_chain([*links, end])}: a contradiction."
        told = (slots.slot(x.literal) for x in argument.links if x.literal in slots.choice)
        named = (cell for link in argument.links if link.breach for cell in self.breach(link)[1])
        cells = self.job.board.cells_at(slots.slot(argument.supposed), *told, *named)
        if len(whole.split()) <= LONGEST - 20:
            return Told(whole, cells)
        details = [f"{capital(text)}." for text in (*links, end)]
        return Told(f"{start} After {len(links)} links, {end}: a contradiction.", cells, details)

    def _sentence(self, technique: Technique | None, breach: int) -> str:
        """That of a technique which names a constraint, in the terms of this instance."""
        template = technique and technique.sources[0].tags.get("says")
        return self._namer.filled(template, breach, self.job) if template and breach else ""

    def _forced(self, move: Move, arguments: list[Argument]) -> Told:
        """One idea forces these with nothing supposed."""
        links = {-x.supposed: x.links[-1] for x in arguments}
        idea, first = self._idea(link := next(iter(links.values()))), next(iter(links))
        trial = None if self._slots.is_mark(first) or not idea else self._reasoner.trials.get(idea)
        if trial and trial.is_about_sets:
            return self._tried(move, trial, list(links))
        used = dict.fromkeys(self._slots.slot(x) for one in arguments for x in one.grounds[0])
        by_words, cells = defaultdict(list), dict[Cell, None]()
        for literal, one in links.items():
            words, named = self.breach(one)
            by_words[words].append(literal)
            cells |= dict.fromkeys(named)
        where = list(cells) or self.job.board.cells_at(*used, *map(self._slots.slot, links))
        start = self._candidates(x for x in used if x not in map(self._slots.slot, links))
        if sentence := self._sentence(move.technique, link.breach):
            return Told(start + sentence, where)
        if not idea:
            return Told(f"Every other value is ruled out of {self._names(where)}.", where)
        parts = [
            f"{capital('; '.join(self._claims(x)))}, or else {y}." for y, x in by_words.items()
        ]
        if len(parts) <= 2 and is_short(whole := start + " ".join(parts)):
            return Told(whole, where, (), is_concluded=not move.alone)
        return Told(f"{start}Nothing else can satisfy {self._title(idea)}.", where, parts)

    def _tried(self, move: Move, trial: Trial, literals: list[int]) -> Told:
        position, idea = self.position, trial.idea
        cells, title = self.job.board.cells_at(*trial.slots), self._title(idea)
        sentence = self._sentence(move.technique, next(iter(idea.breaches)))
        sentence = sentence.replace("{Parts}", self._names(trial.slots))
        start = self._candidates(trial.slots)
        if trial.is_about_sets:
            possible = {x for x in trial.entries if x in position.open or x in position.placed}
            sets = trial.sets(possible)
            if 0 < len(sets) <= _FEW and len(sets[0]) < max(self.job.puzzle.size):
                listed = [joined(self.job.kind.state(cells[0], x) for x in one) for one in sets]
                subject = f"{sentence} Those cells" if sentence else capital(title)
                words = f"{subject} can only be {'; or '.join(listed)}."
                lost = (self._slots.choice.get(-x) for x in literals)
                is_plain = all(x and not any(x.value in one for one in sets) for x in lost)
                return Told(start + words + ("" if is_plain else " Try each order."), cells)
        if sentence:
            return Told(start + sentence, cells)
        inner = {x.constraint.called for x in trial.clashes.values() if not x.is_unspoken}
        inner.discard(idea.constraint.called)
        also = f", keeping {joined(sorted(inner))}" if inner else ""
        breaches = {self._namer.name(x, self.job).words for x in idea.breaches}
        if len(breaches) == 1 and not start:
            claims = "; ".join(self._claims(literals))
            return Told(
                f"However the rest is filled in{also}, {claims}, or else {breaches.pop()}.",
                cells,
                (),
                not move.alone,
            )
        return Told(f"{start}Nothing else can satisfy {title}{also}.", cells)

    def _by_technique(self, technique: Technique, one: Deduction, news: list[int]) -> Told:
        position, slots = self.position, self._slots
        cited = [*one.cells, *only_cells(map(slots.slot, one.entries))]
        first = [*cited, (0, 0)][0]
        words = {
            "Cell": cell_name(first),
            "Lost": self._values(
                first, {slots.choice[-x].value for x in news if -x in slots.choice}
            ),
            "Left": self._values(first, position.left(first)),
            "Parts": self._names([x for x in one.cells if x in position.unsettled] or [first]),
        }
        words |= {key: joined(map(in_words, names)) for key, names in one.names.items()}
        sentence = with_regions_placed(technique.sentence(one.why, words), self.job.puzzle)
        return Told(capital(sentence), sorted(set(cited or only_cells(map(slots.slot, news)))))

    def _told(self, move: Move, news: list[int]) -> Told:
        match move.reason:
            case Deduction() as one if move.technique:
                return self._by_technique(move.technique, one, news)
            case Trial() as trial:
                return self._tried(move, trial, news)
            case [argument] if argument.is_supposition:
                return self._supposed(argument)
            case [*arguments]:
                return self._forced(
                    move, [x for x in arguments if -x.supposed in news] or arguments
                )
        because = "No short argument is left. A full search shows that every other choice fails."
        return Told(because, self.job.board.cells_at(self._slots.slot(news[0])))

    def nudge(self, move: Move, cells: Sequence[Cell]) -> str:
        """Where to look, and for what, with no word of what is there."""
        rows, columns = (sorted({cell[k] for cell in cells}) for k in (0, 1))
        place = self._names(cells)
        if len(cells) > _FEW:
            spans = (("row", rows), ("column", columns))
            place = ", ".join(
                f"{x}s {y[0]} to {y[-1]}" if y[1:] else f"{x} {y[0]}" for x, y in spans
            )
        match move.reason:
            case _ if move.technique:
                idea = move.technique.sources[0].summary
            case Trial() as trial:
                idea = f"Try each way to satisfy {self._title(trial.idea)}."
            case [argument, *_]:
                ideas = filter(None, argument.ideas.values())
                names = (x.constraint.called if x.clue is None else self._title(x) for x in ideas)
                rules = joined(dict.fromkeys(names)) or "what is left"
                start = "Suppose something there, and follow" if argument.is_supposition else "Use"
                idea = f"{start} {rules}."
            case _:
                idea = "No short argument is left, so try its values out."
        return f"Look at {place}. {idea}"

    def step(self, move: Move) -> Step | None:
        position, choice = self.position, self._slots.choice
        news = list(filter(position.is_news, dict.fromkeys(move.concluded)))
        every = [*news, *filter(position.is_news, move.alone)]
        if not (move.weight and every):
            position.settle(every)
            return None
        told, claims = self._told(move, news or list(move.concluded)), self._claims(every)
        reason, details = f"{told.because} So {'; '.join(claims)}.", list(told.details)
        if told.is_concluded:
            reason = told.because
        elif not is_short(reason):
            slots = set(map(self._slots.slot, every))
            what = "sides" if only_sides(slots) else "cells"
            reason = f"{told.because} That narrows {len(slots)} {what}."
            details += (f"{capital(claim)}." for claim in claims)
        position.settle(every)
        placed = [choice[x] for x in every if x in choice]
        removed = [choice[-x] for x in every if x not in choice]
        on_sides = side_entries(placed), side_entries(removed)
        in_cells = cell_entries(placed), cell_entries(removed)
        return Step(move.name, reason, tuple(told.cells), *in_cells, tuple(details), *on_sides)


def _chain(links: list[str]) -> str:
    return "; ".join([*links[:-1], f"and {links[-1]}"]) if links[1:] else links[0]

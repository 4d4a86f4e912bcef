"""Moves as steps in words. A technique's own sentence comes from its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...board import Choice, Layer, Slot, cell_entries, only_cells, only_sides, side_entries
from ...engine import Job
from ...engine.reasoning.ideas import Idea
from ...engine.reasoning.propagation import Argument, Link
from ...puzzle import Cell, cell_name, joined, with_regions_placed
from ...results import Step
from .position import Move, Position

LONGEST = 80  # words in a reason


def is_short(text: str) -> bool:
    return len(text.split()) <= LONGEST


def capital(text: str) -> str:
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]  # r1c1 stays as it is


class Teller:
    """Plays moves through again, since what is worth saying depends on those that were told."""

    def __init__(self, job: Job, position: Position) -> None:
        self.job, self.position = job, position

    def _names(self, slots: Iterable[Slot]) -> str:
        return joined(self.job.board.names(slots))

    def _values(self, slot: Slot, values: Iterable[int]) -> str:
        words = [self.job.kind.state(slot, value) for value in sorted(values)]
        return joined(words or ["nothing"], "or")

    def _is(self, slot: Slot, value: int, holds: bool = True) -> str:
        return f"{self._names([slot])} {'is' if holds else 'is not'} {self._values(slot, [value])}"

    def _left(self, slot: Slot) -> set[int]:
        known = self.position.known
        return {known[slot]} if slot in known else self.position.candidates.get(slot, set())

    def _states(self, said: Iterable[tuple[Slot, str]]) -> list[str]:
        slots: dict[str, list[Slot]] = defaultdict(list)
        for slot, what in said:
            slots[what].append(slot)
        return [f"{self._names(x)} {'are' if x[1:] else 'is'} {what}" for what, x in slots.items()]

    def _conclusion(self, placed: Sequence[Choice], removed: Sequence[Choice]) -> list[str]:
        """Of each slot, what it lost or what it has left, whichever is shorter."""
        said = {slot: self._values(slot, [value]) for slot, value in placed}
        for slot, entries in groupby(sorted(removed), lambda entry: entry.slot):
            lost, left = [entry.value for entry in entries], self._left(slot)
            short = 0 < len(left) < len(lost)
            said.setdefault(
                slot, self._values(slot, left) if short else f"not {self._values(slot, lost)}"
            )
        return self._states(said.items())

    def title(self, idea: Idea) -> str:
        if idea.clue is not None:
            clue = self.job.puzzle.clues[idea.clue]
            form = self.job.program.clue_forms.get(clue.rule)
            called = (form and form.called) or clue.rule.replace("-", " ")
            words = [called, *map(str, clue.values)]
            return f"the {' '.join(words)} at {cell_name(clue.cells[0])}"
        at = f" at {self._names(idea.cells)}" if 0 < len(idea.cells) < 5 else ""
        if " " in idea.name or ":" in idea.name:  # a constraint with no name, only a place
            return f'the rule "{idea.name}"{at}'
        return f"the {idea.name.replace('-', ' ')} rule{at}"

    def emptied(self, slot: Slot) -> str:
        is_digit = self.job.board.layer_of(slot) is Layer.VALUE
        return f"{self._names([slot])} has no {'digit' if is_digit else 'value'} left"

    def _breach(self, link: Link) -> str:
        if not link.breach:
            return self.emptied(link.entry.slot) if link.entry else "the rules cannot be met"
        violation = link.breach()
        own_words = not violation.message.startswith(violation.location)
        return violation.message if own_words else f"it breaks {violation.message}"

    def _is_false(self, entry: Choice, holds: bool) -> bool:
        if holds:
            return entry.value not in self._left(entry.slot)
        return self.position.known.get(entry.slot) == entry.value

    def links(self, argument: Argument) -> Iterator[str]:
        """A clause for each link, but for what a placed value plainly rules out."""
        *links, end = argument.links
        # Several arguments are found at once, and one told earlier may have cut this one short.
        for number, link in enumerate(links):
            if link.entry and self._is_false(link.entry, link.holds):
                links, end = links[:number], link
                break
        is_open = self.position.is_open  # what a step has settled since needs no supposing
        told = [
            link
            for link in links
            if link.entry and (link.holds or link.idea) and is_open(link.entry)
        ]
        for (idea, holds), group in groupby(told, lambda link: (link.idea, link.holds)):
            run = [(link, link.entry) for link in group if link.entry]
            if idea and len(run) > 1 and not holds:
                by_cell = groupby(sorted(entry for _, entry in run), lambda entry: entry.slot)
                lost = (
                    (x, f"not {self._values(x, (e.value for e in some))}") for x, some in by_cell
                )
                yield f"{joined(self._states(lost))}, by {self.title(idea)}"
                continue
            for link, (slot, value) in run:
                if idea:
                    yield f"{self._is(slot, value, holds)}, or else {self._breach(link)}"
                else:
                    yield f"{self._names([slot])} has only {self._values(slot, [value])} left"
        filled = {link.entry.slot for link in links if link.entry and link.holds}
        if end.entry and not end.breach and end.entry.slot in filled:
            yield f"{self._names([end.entry.slot])} cannot be both"
        else:
            yield self._breach(end)

    def _chain(self, argument: Argument) -> tuple[str, list[str], str]:
        assert argument.supposed
        *links, end = self.links(argument)
        return f"Suppose {self._is(*argument.supposed)}.", links, end

    def _argued(self, move: Move, arguments: list[Argument]) -> tuple[str, list[str]]:
        """Why, and the links of that if they are too many to stand in it."""
        ideas = list(dict.fromkeys(idea for argument in arguments for idea in argument.ideas))
        start, middle, end = self._chain(arguments[0])
        chain = "; ".join([*middle, f"and {end}" if middle else end])
        whole = f"{start} Then {chain}: a contradiction."
        fits = len(whole.split()) <= LONGEST - 20
        if move.technique == "constraint" and (arguments[1:] or not fits):
            title = self.title(ideas[0]) if ideas else "the rules"
            if (
                self.job.kind.has_givens
                and len(ideas) == 1
                and len(ideas[0].cells) == 1
                and len(left := self._left(*ideas[0].cells)) < 5
            ):
                title += f", which is {self._values(ideas[0].cells[0], left)}"
            return f"Try each way to satisfy {title}.", []
        if not arguments[1:]:
            links = [] if fits else [f"{capital(text)}." for text in (*middle, end)]
            return (
                whole if fits else f"{start} After {len(middle)} links, {end}: a contradiction.",
                links,
            )
        links = []
        for start, middle, end in map(self._chain, arguments):
            case = f"{start} Then {'; '.join([*middle, end])}."
            parts = [start, *(f"{capital(text)}." for text in (*middle, end))]
            links += [case] if len(case.split()) <= LONGEST / 2 else parts
        titles = [self.title(idea) for idea in ideas if not idea.is_basic][:4]
        return f"Try each value against {joined(titles or ['the rules'])}.", links

    def step(self, move: Move) -> Step | None:
        position, board = self.position, self.job.board
        removed = list(filter(position.is_open, dict.fromkeys(move.removed)))
        placed = list(filter(position.is_open, (*move.placed, *move.alone)))
        because, links, cells = "", list[str](), list[Cell]()
        if not move.weight or not (placed or removed):
            pass
        elif move.source:
            technique, one = move.source
            cells = sorted({*one.cells, *only_cells(entry.slot for entry in one.entries)})
            first = [*one.cells, *only_cells(entry.slot for entry in one.entries), (0, 0)][0]
            parts = [cell for cell in one.cells if cell in position.candidates] or [first]
            words = {
                "Cell": cell_name(first),
                "Lost": self._values(first, {entry.value for entry in removed}),
                "Left": self._values(first, self._left(first)),
                "Parts": self._names(parts),
            }
            because = with_regions_placed(technique.sentence(one.why, words), self.job.puzzle)
        elif move.arguments:
            arguments = [x for build in move.arguments if (x := build()).supposed in removed]
            because, links = self._argued(move, arguments or [move.arguments[0]()])
            told = (
                link.entry.slot for x in arguments for link in x.links if link.entry and link.holds
            )
            named = (cell for x in arguments for idea in x.ideas for cell in idea.cells)
            cells = board.cells_at(*(entry.slot for entry in removed), *told, *named)
        else:
            cells = board.cells_at(placed[0].slot)
            because = (
                "No short argument is left. A full search shows that every other choice fails."
            )
        for entry in move.placed:
            position.place(entry)
        position.remove(removed)
        for entry in move.alone:
            position.place(entry)
        if not because:
            return None
        placed += (Choice(slot, 1 - value) for slot, value in removed if board.is_binary(slot))
        removed = [entry for entry in removed if not board.is_binary(entry.slot)]
        parts_told = self._conclusion(placed, removed)
        reason = f"{because} So {'; '.join(parts_told)}."
        if not is_short(reason):
            slots = {entry.slot for entry in (*placed, *removed)}
            reason, links = (
                f"{because} That narrows {len(slots)} {'sides' if only_sides(slots) else 'cells'}.",
                [*links, *(f"{x}." for x in parts_told)],
            )
        return Step(
            move.technique,
            reason,
            tuple(cells),
            cell_entries(placed),
            cell_entries(removed),
            tuple(links),
            side_entries(placed),
            side_entries(removed),
        )

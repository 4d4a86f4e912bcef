"""From a plan to a PDF: gather and prove the puzzles, make chapters of them, and print."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ...board import Answer
from ...options import make_job
from ...puzzle import Puzzle, PuzzleError, joined
from ...render.doubts import CELL_NAMES, remarks
from ...render.printing import fonts, prose
from ...render.printing.chapters import Chapter, Example, Front, Item, Rules
from ...render.printing.design import Design
from ...render.printing.figure import Figure
from ...render.printing.volume import volume
from ...results import GRADES, Failure
from ...tools.generating.attempt import GaveUp
from ..rules_text import for_any_puzzle, heading
from .description import placed
from .examples import examples
from .plan import PER_PAGE, Listing, Part, Plan, paper_size
from .supply import Proof, Supply, crux

_UNREADABLE = 6  # points


class _Entry(NamedTuple):
    listing: Listing
    proof: Proof
    rules: Rules


def _sorted(members: Sequence[_Entry]) -> list[_Entry]:
    """By difficulty, with each set of rules kept together."""
    order = list(dict.fromkeys(entry.rules for entry in members))

    def place(entry: _Entry) -> tuple[int, int, float]:
        proof = entry.proof
        grade = GRADES.index(proof.grade or "")
        return order.index(entry.rules), grade, proof.workload or 0

    return sorted(members, key=place)


def _title(rules: Iterable[Rules]) -> str:
    """What all the puzzles of a chapter have in common."""
    titles, kinds = map(set, zip(*((x.title, x.kind) for x in rules)))
    return next((str(*names) for names in (titles, kinds) if len(names) == 1), "Mixed Puzzles")


def _design(plan: Plan, title: str) -> Design:
    if type(plan.per_page) is not int or plan.per_page not in PER_PAGE:
        raise PuzzleError(f"per_page must be 1, 2, 4 or 6, not {plan.per_page!r}")
    faces = fonts.vera(), fonts.vera(True), fonts.vera(italic=True)
    files = plan.font, plan.bold_font or plan.font, plan.italic_font or plan.font
    plain, bold, italic = (face if x is None else fonts.load(x) for face, x in zip(faces, files))
    return Design(title, paper_size(plan.paper), plain, bold, italic)


class Press:
    """It checks all that it can at once, since making and proving the puzzles may take long."""

    def __init__(self, plan: Plan, supply: Supply) -> None:
        if not isinstance(plan.title, str) or not isinstance(plan.author, str):
            raise PuzzleError("the title and the author must be text")
        lines = map(fonts.clean, (plan.title, plan.subtitle, plan.author, plan.isbn))
        self.front = Front._make([*lines, plan.copyright, plan.introduction])
        self.plan, self.supply, self.design = plan, supply, _design(plan, self.front.title)
        self.warnings: dict[str, None] = {}
        self.stubborn: list[GaveUp] = []
        """The requests that could not be met."""
        self._proved: list[tuple[int, Listing, Proof]] = []
        texts = [*self.front, *(text for part in plan.parts for text in (part.title, part.text))]
        texts += (x.title or "" for part in plan.parts for x in part.listings)
        texts += (x.note for part in plan.parts for x in part.listings)
        for line in (line for text in texts for line in text.splitlines()):
            self.design.plain.require(fonts.clean(line))
        for text in plan.copyright, plan.introduction, *(part.text for part in plan.parts):
            if prose.has_image(text):
                raise PuzzleError(f"{plan.path}: a book's text cannot show images")

    def proofs(self) -> Iterator[Proof | Failure]:
        """One for each puzzle. If none is refused, the book can be bound."""
        listed = [(k, x) for k, part in enumerate(self.plan.parts) for x in part.listings]
        makers = {}
        for _, listing in listed:
            if listing.request:
                with placed(listing.place):
                    makers[listing.place] = self.supply.generated(listing.request, listing.place)
        owners, items = list[tuple[int, Listing]](), list[Puzzle | Failure]()
        for index, listing in listed:
            if listing.request:
                try:
                    with placed(listing.place):
                        made = makers[listing.place]()
                except GaveUp as error:  # the rest is still made, and kept for the next run
                    self.stubborn.append(error)
                    continue
                items += made.puzzles
                self.warnings |= dict.fromkeys(f"{listing.place}: {x}" for x in made.warnings)
            items += map(self.supply.puzzle, listing.puzzles)
            owners += [(index, listing)] * (len(items) - len(owners))
        with closing(self.supply.proofs(items)) as proofs:  # type: ignore[type-var]
            for owner, proof in zip(owners, proofs):
                if isinstance(proof, Proof):
                    self._proved.append((*owner, proof))
                yield proof

    def bind(self) -> bytes:
        if not self._proved:
            raise PuzzleError("a book needs at least one puzzle")
        parts = self._parts()
        every = [entry for _, members in parts for entry in members]
        self.warnings.update(dict.fromkeys(_repeats([entry.proof for entry in every])))
        hints, taught = self._hints(every), self._taught(parts)
        chapters, numbers = [], count(1)
        for part, members in parts:
            titles = list(dict.fromkeys(entry.rules.title for entry in members))
            items = []
            for (listing, proof, rules), number in zip(members, numbers):
                puzzle = proof.source
                title = puzzle.title if listing.title is None else listing.title
                note = listing.note
                if len(titles) > 1:  # the player must be told which rules hold
                    title, note = (
                        (title, f"{rules.title}. {note}") if title else (rules.title, note)
                    )
                figure = self._figure(replace(puzzle, title=title), proof.answer)
                if doubts := remarks(figure):
                    note = " ".join([note, *doubts, CELL_NAMES]).strip()
                grade = (proof.grade or "").title() if listing.grade is None else listing.grade
                told = fonts.clean(grade), taught[rules], note, hints[number - 1]
                items.append(Item(number, figure, proof.answer, *told))
            title = fonts.clean(part.title) or _title(entry.rules for entry in members)
            layout = part.per_page or self.plan.per_page, part.show_rules or self.plan.show_rules
            chapters.append(Chapter(title, tuple(items), part.text, *layout))
        data, too_fine = volume(self.design, self.front, chapters)
        for number, size in too_fine.items():
            trouble = (
                f"{_named(number, every[number - 1].proof)} needs larger paper: "
                f"alone on a page, its type is only {int(size * 10) / 10} pt"
            )
            if self.plan.path and size < _UNREADABLE:
                raise PuzzleError(trouble)
            self.warnings[trouble] = None
        if self.supply.cache.trouble:
            self.warnings[self.supply.cache.trouble] = None
        return data

    def _parts(self) -> list[tuple[Part, list[_Entry]]]:
        groups: dict[int | Rules, list[_Entry]] = defaultdict(list)
        for index, listing, proof in self._proved:
            job = make_job(proof.source, {"encodings": self.supply.files})
            basics, *passages = for_any_puzzle(job, self.warnings)
            rules = Rules(*heading(job), basics.words, tuple(passages))
            groups[index if self.plan.path else rules].append(_Entry(listing, proof, rules))
        parts = [
            (self.plan.parts[key] if isinstance(key, int) else Part((), sort=True), members)
            for key, members in groups.items()
        ]
        if not self.plan.path:  # each kind comes first with its own rules alone
            kinds = [members[0].rules.kind for _, members in parts]
            parts.sort(
                key=lambda x: (kinds.index(x[1][0].rules.kind), bool(x[1][0].rules.passages))
            )
        return [(part, _sorted(x) if part.sort else x) for part, x in parts]

    def _figure(self, puzzle: Puzzle, solution: Answer | None) -> Figure:
        job = make_job(puzzle, {"encodings": self.supply.files})
        return Figure.of(job.puzzle, job.program).knowing(solution)

    def _hints(self, every: Sequence[_Entry]) -> list[str]:
        if not self.plan.hints:
            return [""] * len(every)
        found = []
        answers = self.supply.answers(crux, [entry.proof.source for entry in every])
        for number, (answer, entry) in enumerate(zip(list(answers), every), 1):
            if isinstance(answer, Failure) or answer["timed_out"]:
                why = getattr(answer, "message", "time ran out")
                self.warnings[f"{_named(number, entry.proof)} has no hint: {why}"] = None
                answer = {"text": "This one has no hint."}
            found.append(answer["text"])
        return found

    def _taught(self, parts: Sequence[tuple[Part, Sequence[_Entry]]]) -> dict[Rules, Rules]:
        """Each set of rules, with its example if the book shows the rules."""
        every = [(part, entry) for part, members in parts for entry in members]
        taught = {entry.rules: entry.rules for _, entry in every}
        smallest: dict[Rules, Puzzle] = {}
        for part, entry in sorted(every, key=lambda x: x[1].proof.source.size):
            if (part.show_rules or self.plan.show_rules) != "none":
                smallest.setdefault(entry.rules, entry.proof.source)
        answers = {entry.proof.answer for _, entry in every}
        found = list(self.supply.answers(examples, list(smallest.values())))
        for rules, finding in zip(smallest, found):
            for each in finding["examples"] if isinstance(finding, dict) else ():
                small = self.supply.read(each["puzzle"])
                if (solution := self.supply.solution(small, each["solution"])) not in answers:
                    figure = self._figure(small, solution)
                    grids = ("A small example", figure, None), ("Its answer", figure, solution)
                    taught[rules] = rules._replace(example=Example(grids, each["start"]))
                    break
            else:
                self.warnings[f"no small example of {rules.title} was found"] = None
        return taught


def _named(number: int, proof: Proof) -> str:
    return f"puzzle {number}" + (f" ({proof.name})" if proof.name else "")


def _repeats(proofs: Sequence[Proof]) -> Iterator[str]:
    by_solution: dict[Answer, dict[object, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, proof in enumerate(proofs, 1):
        x = proof.source
        clues = frozenset((clue.rule, frozenset(clue.cells), clue.values) for clue in x.clues)
        by_solution[proof.answer][x.kind, x.grid, x.zeros, x.signs, x.regions, clues].append(
            _named(number, proof)
        )
    for puzzles in by_solution.values():
        yield from (f"{joined(names)} are the same" for names in puzzles.values() if names[1:])
        if len(puzzles) > 1:
            yield f"{joined(names[0] for names in puzzles.values())} have the same solution"

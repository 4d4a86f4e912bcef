"""Prove and grade puzzles, sort them into chapters, and print them as a PDF book."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, Unpack

from ..batches import batch
from ..engine import Job, OutOfTime
from ..extras import needing
from ..kinds import Kind
from ..kinds.base import title_of
from ..options import Options, PuzzleLike, StrPath, as_library, make_job
from ..puzzle import Grid, Puzzle, PuzzleError
from ..results import GRADES, Failure, GradeResult, Result
from ..rulebook.library import Library
from ..rulebook.program import active_rules
from ..tools.grade import graded
from ..tools.rules import describe

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..render.printing.chapters import Chapter, Passage

PAPERS = {"a4": (841.89, 595.28), "letter": (792.0, 612.0), "6x9": (648.0, 432.0)}  # points
PER_PAGE = (1, 2, 4, 6)
TITLE = "Logic Puzzles"


@dataclass(frozen=True)
class Proof(GradeResult):
    solution: Grid = ()

    @property
    def refusal(self) -> str | None:
        """Why this puzzle cannot go in a book."""
        if self.timed_out:
            return "time ran out before it was proved unique and graded"
        reasons = {"none": "it has no solution", "multiple": "it has more than one solution"}
        return None if self.status == "unique" else reasons[self.status]


def prove(puzzle: PuzzleLike, **options: Unpack[Options]) -> Proof:
    """Whatever came with the puzzle is dropped: its answer, and a player's marks."""
    job = make_job(puzzle, options)
    job.ignore_marks()
    job.puzzle = replace(job.puzzle, marks=(), solution=None)
    proof = Proof(**vars(graded(job)))
    if proof.refusal:
        return proof
    with suppress(OutOfTime), job.workbench.open(job) as live:
        for solution in live.solutions(1)[0]:
            return replace(proof, solution=solution)
    return replace(proof, timed_out=True)


class _RuleSet(NamedTuple):
    kind: Kind
    encodings: str
    names: tuple[str, ...]
    passages: "tuple[Passage, ...]"


class Press:
    """A book's settings. They are checked at once, since proving the puzzles may take long."""

    def __init__(
        self,
        files: Library,
        title: str = TITLE,
        author: str = "",
        per_page: int = 4,
        paper: str = "a4",
        font: StrPath | None = None,
    ) -> None:
        if type(per_page) is not int or per_page not in PER_PAGE:
            raise PuzzleError(f"per_page must be 1, 2, 4 or 6, not {per_page!r}")
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise PuzzleError(f"unknown paper {paper!r}: choose {', '.join(PAPERS)}")
        if not isinstance(title, str) or not isinstance(author, str):
            raise PuzzleError("the title and the author must be text")
        with needing("print", "book"):
            from ..render.printing import fonts
            from ..render.printing.design import Design
        plain, bold = (fonts.vera(), fonts.vera(True)) if font is None else [fonts.load(font)] * 2
        title, author = fonts.clean(title), fonts.clean(author)
        bold.require(title)
        plain.require(author)
        self.files, self.per_page = files, per_page
        self.design = Design(title, author, PAPERS[paper.lower()], plain, bold)
        self.warnings: dict[str, str] = {}
        """By the path of the rule file that each is about."""

    def bind(self, proofs: Sequence[Proof]) -> bytes:
        from ..render.printing.volume import volume

        if not proofs:
            raise PuzzleError("a book needs at least one puzzle")
        return volume(self.design, self._chapters(proofs), self.per_page)

    def _rule_set(self, job: Job) -> _RuleSet:
        from ..render.printing.chapters import Passage

        puzzle, files, names, passages = job.puzzle, job.library, [], []
        if variation := job.kind.variation(puzzle):
            names.append(variation[0])
            passages.append(Passage("", variation[1]))
        for name in sorted(active_rules(puzzle, files)):
            source, title = files.rule(name), title_of(name)
            rule = describe(files, name, source, dict(puzzle.const))
            usual = describe(files, name, source, {}).constants
            changed = [f"{k} {value}" for k, value in rule.constants.items() if value != usual[k]]
            names.append(f"{title} ({', '.join(changed)})" if changed else title)
            if not rule.summary:
                self.warnings[source.path] = "it opens with no comment to print as its rule"
            words = rule.summary or f'The rule "{title}" also applies.'
            included = (s.tags.get("draw", "") for s in files.with_includes([source]))
            diagonals = " ".join(style for style in included if style.endswith("-diagonal"))
            passages.append(Passage(title, words, source.tags.get("draw", diagonals)))
        return _RuleSet(job.kind, puzzle.encodings, tuple(names), tuple(passages))

    def _introduction(self, rules: _RuleSet) -> "Passage":
        from ..render.printing.chapters import Passage
        from ..render.printing.figure import Figure

        kind, files = rules.kind, self.files.unless_named(rules.encodings)
        words = describe(files, kind.name, files.kind(kind.name), {}).summary
        words = words.removeprefix(f"{kind.title}: ")
        passage = Passage("", words[:1].upper() + words[1:])
        if kind.example and not rules.names:
            # Solved here, since an edited encoding may have another answer or none.
            proof = prove(kind.example, kind=kind.name, encodings=files)
            if not proof.refusal:
                return passage._replace(example=(Figure(proof.source, kind), proof.solution))
        return passage

    def _chapters(self, proofs: Sequence[Proof]) -> "list[Chapter]":
        from ..render.printing.chapters import Chapter, Item, Passage
        from ..render.printing.figure import Figure

        groups: dict[_RuleSet, list[tuple[Proof, Job]]] = {}
        for proof in proofs:
            job = make_job(proof.source, {"encodings": self.files})
            groups.setdefault(self._rule_set(job), []).append((proof, job))
        kinds = list(dict.fromkeys(rules.kind for rules in groups))
        chapters, numbers, explained = [], count(1), set()
        for rules in sorted(groups, key=lambda r: (kinds.index(r.kind), bool(r.names))):
            kind, passages = rules.kind.title, rules.passages
            opening = Passage("", f"The rules of {kind} apply.")
            if (kind, rules.encodings) not in explained:
                opening = self._introduction(rules)
                explained.add((kind, rules.encodings))
            if len(passages) == 1:  # the chapter's title already names it
                passages = (passages[0]._replace(name=""),)
            items = tuple(
                Item(
                    next(numbers),
                    Figure.of(job.puzzle, job.program).knowing(proof.solution),
                    proof.solution,
                    proof.grade or "",
                )
                for proof, job in sorted(groups[rules], key=lambda pair: _difficulty(pair[0]))
            )
            title = f"{kind}: {', '.join(rules.names)}" if rules.names else kind
            chapters.append(Chapter(title, (opening, *passages), items))
        return chapters


def _difficulty(proof: Proof) -> tuple[int, tuple[int, int], float]:
    return GRADES.index(proof.grade or ""), proof.source.size, proof.score or 0


def book(
    puzzles: Iterable[PuzzleLike],
    *,
    title: str = TITLE,
    author: str = "",
    per_page: int = 4,
    paper: str = "a4",
    font: StrPath | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Unpack[Options],
) -> bytes:
    """The puzzles and their answers as a PDF. The error names every one that is not unique."""
    if isinstance(puzzles, (Puzzle, Result)):
        puzzles = [puzzles]
    if isinstance(puzzles, (str, bytes)) or not isinstance(puzzles, Iterable):
        raise PuzzleError("expected a list of puzzles; for a file, use load_all")
    files = options["encodings"] = as_library(options.get("encodings"))
    press, proofs, refused = Press(files, title, author, per_page, paper, font), [], []
    for number, proof in enumerate(batch(prove, puzzles, jobs=jobs, executor=executor, **options)):
        if reason := proof.message if isinstance(proof, Failure) else proof.refusal:
            refused.append(f"{proof.name or f'puzzle {number + 1}'}: {reason}")
        elif isinstance(proof, Proof):
            proofs.append(proof)
    if refused:
        raise PuzzleError("\n".join(refused))
    return press.bind(proofs)

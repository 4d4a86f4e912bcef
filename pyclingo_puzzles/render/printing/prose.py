"""An author's Markdown: paragraphs, headings, lists, quotations, bold and italic."""

import re
from collections.abc import Iterator
from itertools import count, repeat

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from .design import GREY, Design
from .flow import Flow, Word
from .fonts import Font, clean

# What is switched off stays as it was typed. Code would swallow any text that is indented.
_READER = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable("smartquotes")
    .disable(["code", "fence"])
)
_BREAK = "\n"


def _tree(text: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_READER.parse(text))


def has_image(text: str) -> bool:
    return any(node.type == "image" for node in _tree(text).walk())


def _spans(node: SyntaxTreeNode, design: Design, font: Font) -> Iterator[tuple[str, Font]]:
    font = {"strong": design.bold, "em": design.italic}.get(node.type, font)
    if node.type.endswith("break"):
        yield _BREAK if node.type == "hardbreak" else " ", font
    elif node.type in ("text", "code_inline"):
        yield node.content, font
    inner = [span for child in node.children for span in _spans(child, design, font)]
    yield from inner
    if node.type == "link" and node.markup != "autolink":  # paper cannot be clicked on
        yield f" ({_READER.normalizeLinkText(str(node.attrs['href']))})", font


def _words(node: SyntaxTreeNode, design: Design) -> list[Word]:
    words: list[Word] = []
    joined = False
    for text, font in _spans(node, design, design.plain):
        if text == _BREAK:
            words.append([])
        for part in re.findall(r"\s+|\S+", text):
            if not part.isspace():
                words += [] if joined else [[]]
                words[-1].append((clean(part), font))
            joined = not part.isspace()
    return words


def _block(
    flow: Flow, node: SyntaxTreeNode, size: float, indent: float, label: Word | None = None
) -> None:
    design, deeper = flow.design, min(indent + size * 2, flow.design.width / 2)
    if node.type == "paragraph":
        flow.paragraph(_words(node, design), size, indent, label)
        flow.skip(size * (0.2 if node.hidden else 0.7))  # a tight list's are hidden
    elif node.type == "heading":
        text = "".join(text for text, _ in _spans(node, design, design.bold))
        flow.subhead(text, {"h1": 1.3, "h2": 1.15}.get(node.tag, 1))
    elif node.type == "hr":
        ends = [(0, design.width * share) for share in (0.4, 0.6)]
        flow.take(size * 2).line(ends, 0.6, GREY)
    elif node.type.endswith("_list"):
        numbers = (f"{k}." for k in count(int(node.attrs.get("start", 1))))
        for item, sign in zip(node.children, numbers if node.tag == "ol" else repeat("•")):
            _block(flow, item, size, deeper, [(sign, design.plain)])
        flow.skip(size * 0.5)
    else:
        for child in node.children:
            _block(flow, child, size, deeper if node.type == "blockquote" else indent, label)
            label = None


def markdown(flow: Flow, text: str, size: float) -> None:
    _block(flow, _tree(text), size, 0)

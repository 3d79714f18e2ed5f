"""A text as the cleaning rules read it: its lines as laid out, without markup, and with the way back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.evidence.canonical import FILLER, unescaped_with_offsets
from stylotree.evidence.content import AMONG_WORDS, Content, Exclusion, Reason

_WITHIN_LINES: tuple[Reason, ...] = ("line marker", *AMONG_WORDS)
Span = tuple[int, int]
Found = Iterator[tuple[int, int, Reason]]
"""What a rule finds in a layout's text."""


@dataclass(frozen=True, eq=False)
class Layout:
    text: str
    """What is left out is blank, but marks within lines are gone, so that a numbered text reads as a plain one."""
    offsets: Ints | None
    """Where each position is in the content. None where nothing has moved."""

    @classmethod
    def of(cls, content: Content) -> "Layout":
        markers = [found for found in content.exclusions if found.reason in _WITHIN_LINES]
        rest = content.dropping(*_WITHIN_LINES)
        # Line ends are unified at the same length, so that positions hold.
        text = rest.kept.replace("\r\n", " \n").replace("\r", "\n").replace(FILLER, " ")
        # Each blank ends its line, or what follows would look indented.
        ends = sorted({found.end for found in rest.left_out if found.start < found.end})
        text = "\n".join(text[start : end - 1] for start, end in pairwise([0, *ends, len(text) + 1]))
        offsets = None
        if markers:
            stays = np.ones(len(text) + 1, dtype=bool)
            for marker in markers:
                stays[marker.start : marker.end] = False
            edges = np.flatnonzero(np.diff(stays, prepend=False, append=False)).tolist()
            text = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            offsets = np.flatnonzero(stays)
        text, moved = unescaped_with_offsets(text)
        layout = cls(text, offsets)
        return layout if moved is None else replace(layout, offsets=moved if offsets is None else offsets[moved])

    def exclusion(self, start: int, end: int, reason: Reason) -> Exclusion:
        if self.offsets is None:
            return Exclusion(start, end, reason)
        return Exclusion(int(self.offsets[start]), int(self.offsets[end]), reason)


class Line(NamedTuple):
    start: int
    end: int
    words: str
    """Without the spaces around them."""
    stands_apart: bool
    """Whether a blank line is above it."""


def lines_above(text: str, position: int, count: int) -> list[Line]:
    """The last lines before a position that are not blank, the nearest first."""
    lines: list[Line] = []
    while position > 0 and len(lines) < count:
        start = text.rfind("\n", 0, position) + 1
        if words := text[start:position].strip():
            above = text[text.rfind("\n", 0, max(0, start - 1)) + 1 : start]
            lines.append(Line(start, position, words, above.isspace()))
        position = start - 1
    return lines

"""A text as the cleaning rules read it: its lines as laid out, without markup, and with the way back."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.evidence.canonical import FILLER, unescaped_with_offsets
from stylotree.evidence.content import Content, Exclusion, Reason


@dataclass(frozen=True, eq=False)
class Layout:
    text: str
    """What is left out is blank, but line markers are gone, so that a numbered text reads as the plain one does."""
    offsets: Ints | None
    """Where each position is in the content. None where nothing has moved."""

    @classmethod
    def of(cls, content: Content) -> "Layout":
        markers = [found for found in content.exclusions if found.reason == "line marker"]
        rest = content.dropping("line marker")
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
            starts, ends = [0, *(marker.end for marker in markers)], [*(marker.start for marker in markers), len(text)]
            text = "".join(text[start:end] for start, end in zip(starts, ends, strict=True))
            offsets = np.flatnonzero(stays)
        text, moved = unescaped_with_offsets(text)
        layout = cls(text, offsets)
        return layout if moved is None else replace(layout, offsets=moved if offsets is None else offsets[moved])

    def exclusion(self, start: int, end: int, reason: Reason) -> Exclusion:
        if self.offsets is None:
            return Exclusion(start, end, reason)
        return Exclusion(int(self.offsets[start]), int(self.offsets[end]), reason)

"""Choosing among users' names, and reading users' texts."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from stylotree.features.highlights import Highlight
from stylotree.ui import text

_PART_CHARACTERS = 40_000


def pick(label: str, options: Sequence[str]) -> int:
    """The position of the chosen option. Streamlit tells options apart by their text, so repeats are numbered."""
    seen: Counter[str] = Counter()
    positions = {}
    for position, option in enumerate(options):
        seen[option] += 1
        positions[option if seen[option] == 1 else f"{option} ({seen[option]})"] = position
    return positions[st.selectbox(label, list(positions))]


def marked_text(content: str, marks: Sequence[Highlight], part_label: str) -> None:
    """A long text is shown a part at a time."""
    parts = -(-len(content) // _PART_CHARACTERS)
    start = _PART_CHARACTERS * (pick(part_label, [f"{n + 1} of {parts}" for n in range(parts)]) if parts > 1 else 0)
    shown = [
        ((mark.span[0] - start, mark.span[1] - start), mark.supports, "; ".join(mark.readings))
        for mark in marks
        if start <= mark.span[0] < start + _PART_CHARACTERS
    ]
    text.document_box(text.marked_up(content[start : start + _PART_CHARACTERS], shown))

"""Choosing among users' names, and reading users' texts."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import streamlit as st

from stylotree.features.highlights import Highlight
from stylotree.ui import text

_PART_CHARACTERS = 40_000
Subject = TypeVar("Subject")


def pick(label: str, options: Sequence[str], first: int = 0, key: str | None = None) -> int:
    """The position of the chosen option. Streamlit tells options apart by their text, so repeats are numbered."""
    seen: Counter[str] = Counter()
    positions = {}
    for position, option in enumerate(options):
        seen[option] += 1
        positions[option if seen[option] == 1 else f"{option} ({seen[option]})"] = position
    return positions[st.selectbox(label, list(positions), first, key=key)]


def part_of(content: str, label: str) -> slice:
    """A long text is shown a part at a time."""
    parts = -(-len(content) // _PART_CHARACTERS)
    start = _PART_CHARACTERS * (pick(label, [f"{n + 1} of {parts}" for n in range(parts)]) if parts > 1 else 0)
    return slice(start, start + _PART_CHARACTERS)


def marked_text(content: str, marks: Sequence[Highlight], part_label: str) -> None:
    part = part_of(content, part_label)
    shown = [
        ((mark.span[0] - part.start, mark.span[1] - part.start), mark.supports, "; ".join(mark.readings))
        for mark in marks
        if part.start <= mark.span[0] < part.stop
    ]
    text.document_box(text.marked_up(content[part], shown))


def tabs(subject: Subject, views: Mapping[str, Callable[[Subject], None]], kept: str = "") -> None:
    """Only the open tab is worked out, and the one to be `kept`, whose uploads would otherwise be lost."""
    drawn = st.tabs(list(views), key=f"tabs {next(iter(views))}", on_change="rerun")
    for tab, (title, view) in zip(drawn, views.items(), strict=True):
        if tab.open or title == kept:
            with tab:
                view(subject)

"""The analyst's own exclusions: finding the passage that they mean, and keeping it when a file is read again."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import numpy as np

from stylotree.evidence.canonical import WORD, fold, source_end, source_offsets
from stylotree.evidence.content import Content, Exclusion, Reason

BY_HAND: Reason = "excluded by hand"
_GAP = re.compile(r"\s(?:\.\.\.|…)\s")
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f]+)")


def places_of(content: Content, typed: str) -> list[Exclusion]:
    """Where a passage stands as whole words. Three dots with a space on each side stand for whatever lies between.

    A copy from the preview may hold what is struck through there, such as a page's number, or may lack it.
    """
    for text in dict.fromkeys([content.kept, content.text]):
        if spans := list(_spans(fold(text), typed.strip())):
            offsets = source_offsets(text).tolist()
            found = (Exclusion(offsets[start], source_end(text, offsets[end - 1]), BY_HAND) for start, end in spans)
            return [one for one in found if fold(content.kept[one.start : one.end])]
    return []


def is_edited(content: Content) -> bool:
    return any(found.put_back or found.reason == BY_HAND for found in content.exclusions)


def carried_over(old: Content, new: Content) -> Content | None:
    """The new reading with the analyst's decisions on the old. None if the two have too little in common for that."""
    decided = [found for found in old.exclusions if found.put_back or found.reason in (BY_HAND, "dialogue")]
    if not decided:
        return new
    # Encodings differ only beyond ASCII, so the rest of the text shows what has moved where.
    before, after = (_BEYOND_ASCII.split(content.text) for content in (old, new))
    if before[::2] != after[::2]:
        return None
    old_edges, new_edges = [list(accumulate(map(len, pieces), initial=0)) for pieces in (before, after)]

    def moved(found: Exclusion) -> Exclusion:
        start, end = np.interp([found.start, found.end], old_edges, new_edges).round().astype(int).tolist()
        return replace(found, start=start, end=end)

    own = list(map(moved, decided))
    put_back = {replace(found, put_back=False) for found in own}
    return replace(new, exclusions=tuple(found for found in new.exclusions if found not in put_back)).adding(own)


def _spans(canonical: str, typed: str) -> Iterator[tuple[int, int]]:
    if whole := _occurrences(canonical, typed):
        yield from whole
    elif len(ends := _GAP.split(typed, maxsplit=1)) == 2:
        starts, reached = _occurrences(canonical, ends[0]), 0
        for last in _occurrences(canonical, ends[1]):
            # The nearest start, since an earlier one would take in more than was meant.
            if nearest := [start for start, end in starts if reached <= start and end <= last[0]]:
                yield nearest[-1], (reached := last[1])


def _occurrences(canonical: str, typed: str) -> list[tuple[int, int]]:
    """A browser may drop the space where a page breaks, so spaces are optional."""
    characters = fold(typed).replace(" ", "")
    if not characters:
        return []
    inside = np.zeros(len(canonical) + 1, dtype=bool)
    for word in WORD.finditer(canonical):
        inside[word.start() + 1 : word.end()] = True
    found = re.finditer(f"(?=({' ?'.join(map(re.escape, characters))}))", canonical)
    spans: list[tuple[int, int]] = []
    for start, end in (match.span(1) for match in found):
        if not (inside[start] or inside[end] or (spans and start < spans[-1][1])):
            spans.append((start, end))
    return spans

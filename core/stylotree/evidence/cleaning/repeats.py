"""A passage that stands in its text a second time, and would count as so many more words."""

from string import whitespace

import numpy as np

from stylotree.evidence.canonical import FILLER, words
from stylotree.evidence.checks.overlap import RUN_WORDS, exclusions_of, ranges_of, runs_of
from stylotree.evidence.content import Content, Exclusion

# A shorter one may be a refrain, or a writer's stock sentence.
_MIN_WORDS = 40
_OPENING_CHARACTERS = 20
_NEARLY_HALF = 0.45


def without_second_paste(content: Content) -> Content:
    """Of a whole text. It goes before the other rules, which look for a signature at the end."""
    opening = content.kept.lstrip(FILLER + whitespace)[:_OPENING_CHARACTERS]
    if content.kept.count(opening) < 2:
        return content
    return without_repeats(content, max(RUN_WORDS, int(_NEARLY_HALF * len(words(content.canonical)))))


def without_repeats(content: Content, min_words: int = _MIN_WORDS) -> Content:
    text, length = words(content.canonical), min(min_words, _MIN_WORDS)
    runs = runs_of(text, length)
    is_again = np.ones(len(runs), dtype=bool)
    is_again[np.unique(runs, return_index=True)[1]] = False
    ranges = [(first, stop + length - 1) for first, stop in ranges_of(is_again) if stop + length - first > min_words]
    found = exclusions_of(content, ranges, "repeated passage")
    if ranges and ranges[-1][1] == len(text):  # with any marks that end the text
        found[-1] = Exclusion(found[-1].start, len(content.kept.rstrip(FILLER + whitespace)), "repeated passage")
    return content.adding(found)

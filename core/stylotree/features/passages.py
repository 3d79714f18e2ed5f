"""Cutting a text into stretches of a given length."""

from itertools import pairwise

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.parsing.tree import Trees


def passage_cuts(trees: Trees, words: int) -> Ints:
    """Token indices that cut a whole text into near-equal passages, between sentences where one ends near."""
    word_tokens = np.flatnonzero(trees.is_word())
    count = max(1, round(len(word_tokens) / words))
    even = word_tokens[np.arange(1, count) * len(word_tokens) // count]
    sentence_start = trees.sentence_starts[np.searchsorted(trees.sentence_starts, even, side="right") - 1]
    return np.concatenate([[0], np.where(even - sentence_start < words / 8, sentence_start, even), [len(trees)]])


def passages(trees: Trees, words: int) -> list[Trees]:
    return [trees.excerpt(first, stop) for first, stop in pairwise(passage_cuts(trees, words).tolist())]


def snippet_ranges(trees: Trees, words: int) -> list[tuple[int, int]]:
    """Token ranges of exactly `words` words that do not overlap."""
    bounds = np.append(np.flatnonzero(trees.is_word()), len(trees))
    return list(pairwise(bounds[::words].tolist()))


def opening(trees: Trees, words: int) -> Trees:
    """The first so many words, or all of a shorter text."""
    return trees.excerpt(0, int(np.append(np.flatnonzero(trees.is_word())[words:], len(trees))[0]))

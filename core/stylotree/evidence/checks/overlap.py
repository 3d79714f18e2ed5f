"""Finding texts that share long runs of words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylotree.base.arrays import Flags, Ints, Keys
from stylotree.evidence.canonical import WORD, source_end, source_offsets, words
from stylotree.evidence.content import Content, Exclusion, Reason

RUN_WORDS = 8
# Shorter runs are often a writer's own turn of phrase.
MIN_QUOTED_WORDS = 12
# Rewrites of one story share far less than copies do, and leak the answer just as well.
NEAR_DUPLICATE_SHARE = 0.2
# Pairing up the holders of a run takes their number squared.
_MAX_HOLDERS = 1000
# Changing every ninth word still leaves this share of a text's runs.
EDITED_COPY_SHARE = 0.1
# Between two runs that an edited copy keeps: the most words, and the most that the edits add or take away.
_MAX_EDITED_WORDS, _MAX_DRIFT_WORDS = 50, 4


def word_runs(canonical: str) -> Keys:
    return runs_of(words(canonical))


def runs_of(text: Sequence[str], length: int = RUN_WORDS) -> Keys:
    """A hash of the run of words that starts at each word. Hyphens are ignored, as line ends blur them."""
    found = " ".join(text).lower().replace("-", "").encode().split()
    hashes = np.fromiter(map(zlib.crc32, found), np.uint64, len(found))
    runs = np.zeros(max(0, len(hashes) - length + 1), dtype=np.uint64)
    for offset in range(length):
        runs = runs * np.uint64(0x100000001B3) + hashes[offset : offset + len(runs)]
    return runs


@dataclass(frozen=True, eq=False)
class RunIndex:
    """Which texts hold each run."""

    runs: Keys
    holds: sparse.csr_array
    """A row per text and a column per run."""

    @classmethod
    def of(cls, by_text: Sequence[Keys]) -> "RunIndex":
        runs, columns = np.unique(np.concatenate([np.empty(0, np.uint64), *by_text]), return_inverse=True)
        starts = np.cumsum([0, *map(len, by_text)])
        holds = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(by_text), len(runs)))
        holds.sum_duplicates()
        holds.data[:] = 1
        return cls(runs, holds)

    def overlaps(self, at_least: float) -> list[tuple[int, int, float, float]]:
        """Earlier and later texts, and the share of each that is in the other, where either share is that large."""
        sizes = np.diff(self.holds.indptr)
        holders = np.bincount(self.holds.indices, minlength=len(self.runs))
        repeated = self.holds[:, np.flatnonzero((holders > 1) & (holders <= _MAX_HOLDERS))]
        shared = sparse.triu(repeated @ repeated.T, k=1).tocoo()
        first, second = shared.data / sizes[shared.row], shared.data / sizes[shared.col]
        close = np.maximum(first, second) >= at_least
        return sorted(zip(*(column[close].tolist() for column in (shared.row, shared.col, first, second)), strict=True))


def among(runs: Keys, known: Keys) -> Flags:
    """`known` is sorted."""
    return np.asarray(known.take(np.searchsorted(known, runs), mode="clip") == runs) if len(known) else runs != runs


def covered(ranges: Sequence[tuple[int, int]]) -> int:
    return sum(stop - first for first, stop in ranges)


def flags_of(ranges: Sequence[tuple[int, int]], count: int) -> Flags:
    flags = np.zeros(count, dtype=bool)
    for first, stop in ranges:
        flags[first:stop] = True
    return flags


def ranges_of(flags: Flags) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def stretches_of(is_shared: Flags, min_words: int) -> list[tuple[int, int]]:
    """The ranges of words that unbroken series of flagged runs cover, where they are that long."""
    merged: list[tuple[int, int]] = []
    for first, stop in ((first, stop + RUN_WORDS - 1) for first, stop in ranges_of(is_shared)):
        if stop - first >= min_words:
            merged.append((merged.pop()[0] if merged and first <= merged[-1][1] else first, stop))
    return merged


def in_step(runs: Keys, source: Keys) -> Flags:
    """Of an edited copy, the runs that lie between two kept ones which are as far apart in the source."""
    _, here, there = np.intersect1d(runs, source, return_indices=True)
    here, there = np.sort(here), there[np.argsort(here)]
    steps = np.diff(here)
    follows = (steps <= _MAX_EDITED_WORDS) & (np.abs(steps - np.diff(there)) <= _MAX_DRIFT_WORDS)
    flags = np.zeros(len(runs), dtype=bool)
    if len(here) > EDITED_COPY_SHARE * len(runs):
        flags[here[0] : here[-1]] = np.repeat(follows, steps)
    return flags


def duplicate_groups(texts: Sequence[str]) -> Ints:
    """A number for each text, the same for near-duplicates, counting up in order of first appearance."""
    distinct = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    pairs = [pair[:2] for pair in RunIndex.of([word_runs(text) for text in distinct]).overlaps(NEAR_DUPLICATE_SHARE)]
    first, second = np.array(pairs, dtype=int).reshape(-1, 2).T
    links = sparse.coo_array((np.ones(len(pairs)), (first, second)), shape=(len(distinct),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][[distinct[text] for text in texts]])


def first_copies(texts: Sequence[str]) -> list[int]:
    """The position of the first text in each group of near-duplicates."""
    return list(np.unique(duplicate_groups(texts), return_index=True)[1].tolist()) if texts else []


def copied_share(first: str, second: str) -> float:
    """The larger share of either text that is in the other."""
    one, other = word_runs(first), word_runs(second)
    return max(int(np.sum(np.isin(a, b) | in_step(a, b))) / max(1, len(a)) for a, b in ((one, other), (other, one)))


def spans_in(canonical: str, ranges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Ranges of words as spans of characters, each with the marks that touch it."""
    word_spans, spans = [found.span() for found in WORD.finditer(canonical)] if ranges else [], []
    for first, stop in ranges:
        start, end = word_spans[first][0], word_spans[stop - 1][1]
        while start and canonical[start - 1] in "\"'([":
            start -= 1
        while end < len(canonical) and canonical[end] in "\"')].,;:!?":
            end += 1
        spans.append((start, end))
    return spans


def exclusions_of(content: Content, ranges: Sequence[tuple[int, int]], reason: Reason) -> list[Exclusion]:
    """From ranges of its canonical text's words."""
    offsets = source_offsets(content.kept).tolist() if ranges else []
    return [
        Exclusion(offsets[start], source_end(content.kept, offsets[end - 1]), reason)
        for start, end in spans_in(content.canonical, ranges)
    ]

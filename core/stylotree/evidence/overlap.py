"""Finding texts that share long runs of words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylotree.arrays import Flags, Ints, Keys
from stylotree.evidence.canonical import words

RUN_WORDS = 8
# Rewrites of one story share far less than copies do, and leak the answer just as well.
NEAR_DUPLICATE_SHARE = 0.2
# Pairing up the holders of a run takes their number squared.
_MAX_HOLDERS = 1000


def word_runs(canonical: str) -> Keys:
    """A hash of the run of `RUN_WORDS` words that starts at each word. Hyphens are ignored, as line ends blur them."""
    found = " ".join(words(canonical)).lower().replace("-", "").encode().split()
    hashes = np.fromiter(map(zlib.crc32, found), np.uint64, len(found))
    runs = np.zeros(max(0, len(hashes) - RUN_WORDS + 1), dtype=np.uint64)
    for offset in range(RUN_WORDS):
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


def stretches_of(is_shared: Flags, min_words: int) -> list[tuple[int, int]]:
    """The ranges of words that unbroken series of flagged runs cover, where they are that long."""
    edges = np.flatnonzero(np.diff(is_shared, prepend=False, append=False)).reshape(-1, 2).tolist()
    merged: list[tuple[int, int]] = []
    for first, stop in ((first, stop + RUN_WORDS - 1) for first, stop in edges):
        if stop - first >= min_words:
            merged.append((merged.pop()[0] if merged and first <= merged[-1][1] else first, stop))
    return merged


def duplicate_groups(texts: Sequence[str]) -> Ints:
    """A number for each text, the same for near-duplicates, counting up in order of first appearance."""
    distinct = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    pairs = [pair[:2] for pair in RunIndex.of([word_runs(text) for text in distinct]).overlaps(NEAR_DUPLICATE_SHARE)]
    first, second = np.array(pairs, dtype=int).reshape(-1, 2).T
    links = sparse.coo_array((np.ones(len(pairs)), (first, second)), shape=(len(distinct),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][[distinct[text] for text in texts]])


def copied_share(first: str, second: str) -> float:
    """How much of the shorter text is in the other."""
    one, other = np.unique(word_runs(first)), np.unique(word_runs(second))
    return len(np.intersect1d(one, other, assume_unique=True)) / max(1, min(len(one), len(other)))

"""Finding texts that share long runs of words."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylotree.arrays import Ints, Keys
from stylotree.evidence.canonical import words

RUN_WORDS = 8
# Rewrites of one story share far less than copies do, and leak the answer just as well.
NEAR_DUPLICATE_SHARE = 0.2


def word_runs(canonical: str) -> Keys:
    """A hash of the run of `RUN_WORDS` words that starts at each word."""
    hashes = np.array([zlib.crc32(word.encode()) for word in words(canonical.lower())], dtype=np.uint64)
    runs = np.zeros(max(0, len(hashes) - RUN_WORDS + 1), dtype=np.uint64)
    for offset in range(RUN_WORDS):
        runs = runs * np.uint64(0x100000001B3) + hashes[offset : offset + len(runs)]
    return runs


def duplicate_groups(texts: Sequence[str]) -> Ints:
    """A number for each text, the same for near-duplicates, counting up in order of first appearance."""
    runs = [np.unique(word_runs(text)) for text in texts]
    sizes = np.array([len(text_runs) for text_runs in runs])
    distinct, columns = np.unique(np.concatenate(runs), return_inverse=True)
    holds = sparse.csr_array(
        (np.ones(len(columns)), columns, np.cumsum([0, *sizes])), shape=(len(texts), len(distinct))
    )
    shared = (holds @ holds.T).tocoo()
    shared.data = shared.data >= NEAR_DUPLICATE_SHARE * np.minimum(sizes[shared.row], sizes[shared.col])
    shared.eliminate_zeros()
    return np.asarray(connected_components(shared, directed=False)[1])


def copied_share(first: str, second: str) -> float:
    """How much of the shorter text is in the other."""
    one, other = np.unique(word_runs(first)), np.unique(word_runs(second))
    return len(np.intersect1d(one, other, assume_unique=True)) / max(1, min(len(one), len(other)))

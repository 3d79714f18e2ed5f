"""Long wording that recurs in a good share of one author's texts, or under several authors."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Keys
from stylotree.evidence.checks.overlap import RunIndex, among, covered, stretches_of

MIN_BOILERPLATE_WORDS = 10
_RECURRING_TEXTS, _RECURRING_SHARE = 3, 0.25
# Where most of a text recurs, it is a draft of the others, unless this is a short notice that is in many.
_NOTICE_WORDS, _NOTICE_TEXTS = 250, 5


class Boilerplate:
    def __init__(self, distinct: Sequence[Keys], authors: Sequence[str]) -> None:
        """From the word runs of texts that differ."""
        index = RunIndex.of(distinct)
        holders = np.bincount(index.holds.indices, minlength=len(index.runs))
        common = np.flatnonzero(holders >= _RECURRING_TEXTS)
        if len(common):
            author = np.unique(authors, return_inverse=True)[1]
            written = sparse.csr_array((np.ones(len(author)), (author, range(len(author)))))
            by_author = (written @ index.holds[:, common]).tocoo()
            enough = np.maximum(_RECURRING_TEXTS, _RECURRING_SHARE * np.bincount(author)[by_author.row])
            votes = 1 + (by_author.data >= enough) * _RECURRING_TEXTS
            common = common[np.bincount(by_author.col, votes, len(common)) >= _RECURRING_TEXTS]
        self.runs: Keys = index.runs[common]
        self._notices = index.runs[common[holders[common] >= _NOTICE_TEXTS]]

    def ranges_in(self, runs: Keys, words: int) -> list[tuple[int, int]]:
        """The ranges of words to leave out of one of those texts."""
        ranges = stretches_of(among(runs, self.runs), MIN_BOILERPLATE_WORDS) if len(self.runs) else []
        if covered(ranges) > words / 2:
            ranges = stretches_of(among(runs, self._notices), MIN_BOILERPLATE_WORDS)
            if covered(ranges) > max(words / 2, min(_NOTICE_WORDS, words - 3)):
                return []
        return ranges

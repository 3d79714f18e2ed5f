"""A collection's tests on itself: how high a true account comes, and how high strangers come by chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.features.passages import opening
from stylotree.parsing.tree import Trees
from stylotree.questions.search.collection import Collection
from stylotree.questions.texts import MAX_REFERENCE_WORDS
from stylotree.style.likeness import moments
from stylotree.style.reading import read

_MOST_TRIALS = 200
FEWEST_TRIALS = 10
"""From fewer, no rate is given."""


@dataclass(frozen=True, eq=False)
class Trials:
    """In each, an account's latest writing is the query, and the rest of it stands for the account."""

    strangers: Floats
    """A row per trial, with the scores of all the other accounts."""
    own: Floats
    """NaN for an account with only one text."""
    words: int
    """The queries' median."""

    @classmethod
    def of(cls, collection: Collection, words: int) -> "Trials":
        accounts, likeness = collection.sample[:_MOST_TRIALS], collection.likeness
        queries, rests = zip(*(_split(collection.texts(collection.names[n]), words) for n in accounts), strict=True)
        readings = read([*queries, *(text for rest in rests for text in rest)])
        asked = likeness.probes(collection.portrayed(readings[: len(queries)], [1] * len(queries)))
        strangers = np.sort(likeness.scores(asked, accounts), axis=1)[:, 1:]
        own, tried = np.full(len(accounts), np.nan), np.flatnonzero(list(map(len, rests)))
        if len(tried):
            left = likeness.probes(collection.portrayed(readings[len(queries) :], [len(rests[n]) for n in tried]))
            own[tried] = likeness.between(asked.rows(tried), left, accounts[tried])
        lengths = np.array([sum(bag.words for bag in reading.bags) for reading in readings[: len(queries)]])
        return cls(strangers, own, int(np.median(lengths[tried] if len(tried) else lengths)))

    @property
    def count(self) -> int:
        """Of those with a true account to find."""
        return int(np.sum(~np.isnan(self.own)))

    def found_in_top(self, places: int) -> float:
        return float(np.mean(np.sum(self.strangers > self.own[:, None], axis=1)[~np.isnan(self.own)] < places))

    @cached_property
    def chance(self) -> Floats:
        """All the strangers' standardised scores, in ascending order."""
        return np.sort(standardised(self.strangers), axis=None)


def trial_words(words: int) -> int:
    """So that queries of about one length share their trials."""
    return min(MAX_REFERENCE_WORDS, int(2 ** round(np.log2(words))))


def standardised(scores: Floats) -> Floats:
    mean, spread = moments(scores)
    return np.asarray((scores - mean[:, None]) / spread[:, None])


def expected_by_chance(scores: Floats, chance: Floats, accounts: int) -> Floats:
    """Of so many strangers. Half a score is added, since none that the trials lacked is impossible."""
    return np.asarray((len(chance) - np.searchsorted(chance, scores) + 0.5) / (len(chance) + 1) * accounts)


def expected_pairs(best: Floats, accounts: int) -> Floats:
    """For pairs' scores in descending order, how many pairs of strangers would score as high.

    The top may be true pairs, so it is judged by an exponential tail that is fitted to the scores beneath it.
    """
    first, last = (min(own, len(best) - 1) for own in _tail(accounts))
    ranks = np.arange(1.0, len(best) + 1)
    if (spread := float(np.mean(best[first:last] - best[last])) if last > first else 0) <= 0:
        return ranks
    # The mean excess of an exponential that is cut off at the first of them, over its scale.
    share = (first + 1) / (last + 1)
    scale = spread / (1 + share * np.log(share) / (1 - share))
    return np.where(ranks <= first, np.minimum(ranks, (first + 1) * np.exp((best[first] - best) / scale)), ranks)


def pairs_needed(accounts: int) -> int:
    return _tail(accounts)[1] + 1


def _tail(accounts: int) -> tuple[int, int]:
    """The ranks that it is fitted to."""
    first = max(accounts // 5, min(20, accounts // 2))
    return first, min(10 * first, accounts * (accounts - 1) // 3)


def _split(texts: list[Trees], words: int) -> tuple[Trees, list[Trees]]:
    """The account keeps at least half of its texts, unless it has only one."""
    taken = 1
    while taken < len(texts) // 2 and sum(int(text.is_word().sum()) for text in texts[-taken:]) < words:
        taken += 1
    return opening(Trees.joined(texts[-taken:]), words), texts[:-taken]

"""Where a text's wording shifts most. Subject and style both move it, so a seam only says where to look.

This is Bayesian segmentation (Eisenstein and Barzilay 2008): each side is a Dirichlet compound multinomial over the
text's own features. It needs no model, and so works in any language.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.features import presets
from stylotree.features.family import Family
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees
from stylotree.style.reading import Reading

# Below this, a pair of texts says too little to survive a search, and every short text would have to be searched.
SHORTEST_PART = 300
# Each seam that is tried raises the bar for all of them, and a book would otherwise have hundreds.
MAX_SEAMS = 24
SHIFTING = (presets.SINGLE_WORDS, presets.LETTERS, presets.CHARACTERS, presets.PUNCTUATION, presets.CAPITALS)
# Each side's prior is the whole piece's counts, times this. A flat prior would peel short ends off a long text.
_PRIOR_WEIGHT = 0.3
_LONGEST_UNCUT = 40


@dataclass(frozen=True, eq=False)
class _Occurrences:
    """Of one family, in the order of the text."""

    token: Ints
    feature: Ints

    @classmethod
    def of(cls, family: Family, text: LabelledTrees) -> "_Occurrences":
        groups = family.find(text)
        place = np.concatenate([group.places[:, 0] for group in groups])
        token = np.searchsorted(text.trees.start, place, side="right") - 1 if family.counts_characters else place
        feature = np.unique(np.concatenate([group.keys for group in groups]), return_inverse=True)[1]
        order = np.argsort(token, kind="stable")
        return cls(token[order], feature[order].astype(np.min_scalar_type(feature.max())))

    def gains(self, first: int, stop: int, cuts: Ints) -> Floats:
        """For each cut, the log probability of the two sides apart, less that of the two together."""
        within = slice(*np.searchsorted(self.token, [first, stop]))
        counts = np.bincount(self.feature[within])
        counts[counts == 1] = 0  # what occurs once fits either side
        recurs = counts[self.feature[within]] > 0
        feature, token = self.feature[within][recurs], self.token[within][recurs]
        earlier = np.empty(len(feature))
        earlier[np.argsort(feature, kind="stable")] = np.arange(len(feature)) - np.repeat(
            counts.cumsum() - counts, counts
        )
        total, room = counts[feature], np.arange(len(feature)) + _PRIOR_WEIGHT * len(feature)
        before, after = (
            np.append(0, np.log((seen + _PRIOR_WEIGHT * total)[::way] / room).cumsum())
            for seen, way in ((earlier, 1), (total - 1 - earlier, -1))
        )
        return np.asarray((before + after[::-1] - before[-1])[np.searchsorted(token, cuts)])


class Seams:
    def __init__(self, text: Trees, message_starts: Ints | None = None) -> None:
        """Positions are tokens. A message is not cut, unless it is long enough to be a part by itself."""
        self.text, self.words_before = text, np.append(0, np.cumsum(text.is_word()))
        self.readings: dict[tuple[int, int], Reading] = {}
        """Of the stretches that have been compared."""
        labelled = LabelledTrees(text)
        self._families = [_Occurrences.of(family, labelled) for family in SHIFTING]
        # Chat may run on without a full stop.
        word_tokens = np.flatnonzero(text.is_word())
        into = self.words_before[word_tokens] - self.words_before[_last(text.sentence_starts, word_tokens)]
        self._cuts = np.union1d(text.sentence_starts, word_tokens[(into > 0) & (into % _LONGEST_UNCUT == 0)])
        if message_starts is not None:
            lengths = np.diff(self.words_before[np.append(message_starts, len(text))])
            is_long = lengths[np.searchsorted(message_starts, self._cuts, side="right") - 1] >= SHORTEST_PART
            self._cuts = np.union1d(message_starts, self._cuts[is_long])

    @cached_property
    def found(self) -> list[int]:
        """The text is cut at its sharpest shift, and so are the pieces, for as long as any is long enough."""
        edges, best = [0, len(self.text)], dict[tuple[int, int], tuple[float, int] | None]()
        while len(edges) - 2 < MAX_SEAMS:
            best = {piece: best[piece] if piece in best else self._sharpest(*piece) for piece in pairwise(edges)}
            if not (sharpest := max(filter(None, best.values()), default=None)):
                break
            edges = sorted([*edges, sharpest[1]])
        return edges[1:-1]

    @classmethod
    def of(cls, text: Trees, message_starts: Ints | None = None) -> "Seams | None":
        """None for a text that is too short to have one."""
        return cls(text, message_starts) if text.is_word().sum() >= 2 * SHORTEST_PART else None

    def shifts(self, first: int, cut: int, stop: int) -> Floats:
        """How sharp the shift is in each family."""
        return np.concatenate([family.gains(first, stop, np.array([cut])) for family in self._families])

    def _sharpest(self, first: int, stop: int) -> tuple[float, int] | None:
        words = self.words_before[self._cuts]
        cuts = self._cuts[
            np.minimum(words - self.words_before[first], self.words_before[stop] - words) >= SHORTEST_PART
        ]
        if not len(cuts):
            return None
        gains = np.sum([family.gains(first, stop, cuts) for family in self._families], axis=0)
        return float(gains.max()), int(cuts[gains.argmax()])


def _last(starts: Ints, tokens: Ints) -> Ints:
    return starts[np.searchsorted(starts, tokens, side="right") - 1]

"""Which words of a text carry the features of an explanation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from stylotree.evidence.canonical import source_end, source_offsets
from stylotree.features.counts import places_of
from stylotree.features.family import Family, Span
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees

# A feature as common as the letter "e" would otherwise colour the whole text.
_MAX_MARKED_SHARE = 0.15


class Weighted(NamedTuple):
    key: int
    contribution: float
    reading: str


@dataclass(frozen=True)
class Highlight:
    span: Span
    supports: bool
    readings: list[str]


def highlights(trees: Trees, families: Sequence[Family], features: Sequence[Weighted]) -> list[Highlight]:
    """Each feature's contribution is spread evenly over the words that carry it; the heaviest words are kept."""
    text = LabelledTrees(trees)
    found = places_of(text, families, [feature.key for feature in features])
    weight = np.zeros(len(trees))
    readings = defaultdict(list)
    for feature in features:
        if feature.key in found:
            family, places = found[feature.key]
            starts, ends = np.array([span for place in places for span in family.spans(text, place)]).T
            first, last = (
                np.searchsorted(trees.end, starts, side="right"),
                np.searchsorted(trees.start, ends) - 1,
            )
            tokens = np.unique(np.concatenate([first, last]).clip(0, len(trees) - 1))
            weight[tokens] += feature.contribution / len(tokens)
            for token in tokens.tolist():
                readings[token].append(feature.reading)
    floor = np.quantile(np.abs(weight), 1 - _MAX_MARKED_SHARE) if len(features) > 1 else 0
    return [
        Highlight((int(trees.start[token]), int(trees.end[token])), bool(weight[token] > 0), readings[token])
        for token in np.flatnonzero(np.abs(weight) > floor).tolist()
    ]


class Original:
    """A text as its author wrote it, a message to a line, with the way back from its canonical form."""

    def __init__(self, messages: Iterable[str]) -> None:
        parts = list(messages)
        self.text = "\n".join(parts)
        starts = accumulate((len(part) + 1 for part in parts), initial=0)
        # A part's last offset is its end, which stands for the space that joins it to the next.
        offsets = [source_offsets(part) + start for part, start in zip(parts, starts, strict=False)]
        self.offsets = np.concatenate([*offsets, np.empty(0, int)])

    def span(self, canonical: Span) -> Span:
        return int(self.offsets[canonical[0]]), source_end(self.text, int(self.offsets[canonical[1] - 1]))

    def marks(self, on_canonical: Sequence[Highlight]) -> list[Highlight]:
        return [replace(mark, span=self.span(mark.span)) for mark in on_canonical]

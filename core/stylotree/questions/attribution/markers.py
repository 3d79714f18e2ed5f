"""The sn-grams of an author's profile, counted as a reader would count them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.features.family import Family
from stylotree.features.queries import Query
from stylotree.features.search import query_of
from stylotree.questions.side_by_side.sides import Side
from stylotree.style.classifier.explanation import Feature


@dataclass(frozen=True)
class Marker:
    feature: Feature
    query: Query
    texts: int
    """How many of the author's texts hold it."""
    own_rate: float
    other_rates: dict[str, float]

    @property
    def others_rate(self) -> float:
        return float(np.mean(list(self.other_rates.values())))

    @property
    def is_seldom(self) -> bool:
        return self.own_rate < self.others_rate


def markers(families: Sequence[Family], features: Sequence[Feature], own: Side, others: Side) -> list[Marker]:
    authors = [document.author or "The reference texts with no author" for document in others.documents]
    names, writer = np.unique(authors, return_inverse=True)
    words, found = np.bincount(writer, [document.words for document in others.documents]), []
    for feature in features:
        query = query_of(families, feature.key, feature.description)
        counts, rates = (
            own.concordance.counts(query),
            1000 * np.bincount(writer, others.concordance.counts(query)) / words,
        )
        by_writer = dict(zip(names.tolist(), rates.tolist(), strict=True))
        found.append(Marker(feature, query, int(np.count_nonzero(counts)), own.rate(int(counts.sum())), by_writer))
    return found

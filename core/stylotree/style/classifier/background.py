"""What a new text is expected to look like: the zero of every score, and of every contribution.

The usual intercept centres the scores of the training passages. But each of those is far more like
itself, and its own text, than a new text could be. That excess counts for most in a small corpus, and so
shifts every new text towards the larger authors. Here each passage is instead compared with the average
of the known writing, authors weighted equally, with the passage's own text left out.
"""

from collections.abc import Callable, Iterator

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.style.classifier.scaling import Vectors


def equal_author_weights(author: Ints) -> Floats:
    sizes = np.bincount(author)
    return np.asarray(1 / sizes[author] / np.count_nonzero(sizes))


def typical_similarity(gram: Floats, author: Ints, text: Ints) -> Floats:
    """How similar a new text by each author (rows) should be to each training passage (columns)."""
    typical = np.array([gram[author == number].mean(axis=0, dtype=float) for number in range(author.max() + 1)])
    for number, own, sources in _sources(author, text):
        if len(own) == 1:
            typical[number, own] = np.delete(typical[:, own], number).mean()
            continue
        total = gram[np.ix_(own, own)].sum(axis=0, dtype=float)
        for rows in sources:
            inside = gram[np.ix_(rows, rows)].sum(axis=0, dtype=float)
            typical[number, rows] = (total[np.searchsorted(own, rows)] - inside) / (len(own) - len(rows))
    return typical


def typical_products(vectors: Vectors, author: Ints, text: Ints) -> Vectors:
    """Each passage times its background, feature by feature: a row adds up to its mean typical similarity."""
    standardised, weighted = vectors.standardised.copy(), vectors.weighted.copy()

    def entries(row: int) -> tuple[Ints, Floats]:
        part = slice(weighted.indptr[row], weighted.indptr[row + 1])
        return weighted.indices[part], weighted.data[part]

    weights = equal_author_weights(author).astype(np.float32)
    _times_background(lambda row: (slice(None), standardised[row]), weights @ standardised, author, text)
    _times_background(entries, weighted.T @ weights, author, text)
    return Vectors(standardised, weighted)


def _times_background(
    entries: Callable[[int], tuple[Ints | slice, Floats]], mean: Floats, author: Ints, text: Ints
) -> None:
    """In place. `entries` gives a row's columns and values, and only those columns are ever touched."""
    authors, total, inside = author.max() + 1, np.zeros(len(mean)), np.zeros(len(mean))
    for _number, own, sources in _sources(author, text):
        for columns, values in map(entries, own):
            total[columns] += values
        for rows in sources:
            for columns, values in map(entries, rows):
                inside[columns] += values
            for columns, values in map(entries, rows):
                others = mean[columns] - (summed := total[columns]) / len(own) / authors
                if len(own) == 1:
                    values *= others * authors / (authors - 1)
                else:
                    values *= others + (summed - inside[columns]) / (len(own) - len(rows)) / authors
            for columns, _ in map(entries, rows):
                inside[columns] = 0
        for columns, _ in map(entries, own):
            total[columns] = 0


def _sources(author: Ints, text: Ints) -> Iterator[tuple[int, Ints, list[Ints]]]:
    """Each author's rows, and those split by text; by passage, for an author with a single text."""
    for number in range(author.max() + 1):
        own = np.flatnonzero(author == number)
        starts = np.flatnonzero(np.diff(text[own])) + 1
        yield number, own, np.split(own, starts if len(starts) else len(own))

"""What a new text is expected to look like: the zero of every score, and of every contribution.

The usual intercept centres the scores of the training passages. But each of those is far more like
itself, and its own text, than a new text could be. That excess counts for most in a small corpus, and so
shifts every new text towards the larger authors. Here each passage is instead compared with the average
of the known writing, authors weighted equally, with the passage's own text left out.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from stylotree.arrays import Floats, Ints
from stylotree.attribution.scaling import Vectors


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
    return Vectors(
        _products(sparse.csr_array(vectors.standardised), author, text).toarray(),
        _products(vectors.weighted, author, text),
    )


def _products(matrix: sparse.csr_array, author: Ints, text: Ints) -> sparse.csr_array:
    authors, mean = author.max() + 1, matrix.T @ equal_author_weights(author).astype(np.float32)
    products = matrix.copy()
    for _, own, sources in _sources(author, text):
        total = matrix[own].sum(axis=0)
        for rows in sources:
            entries = slice(matrix.indptr[rows[0]], matrix.indptr[rows[-1] + 1])
            columns, inside = matrix.indices[entries], matrix.data[entries]
            others = mean[columns] - total[columns] / len(own) / authors
            if len(own) == 1:
                products.data[entries] *= others * authors / (authors - 1)
                continue
            if len(rows) > 1:
                inside = np.bincount(columns, inside)[columns]
            products.data[entries] *= others + (total[columns] - inside) / (len(own) - len(rows)) / authors
    return products


def _sources(author: Ints, text: Ints) -> Iterator[tuple[int, Ints, list[Ints]]]:
    """Each author's rows, and those split by text; by passage, for an author with a single text."""
    for number in range(author.max() + 1):
        own = np.flatnonzero(author == number)
        starts = np.flatnonzero(np.diff(text[own])) + 1
        yield number, own, np.split(own, starts if len(starts) else len(own))

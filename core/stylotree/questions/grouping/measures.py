"""How alike each two texts of a set are: in the engine's embedding, in features weighted by the set, and in subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Floats, Ints
from stylotree.features import presets
from stylotree.features.counts import family_of
from stylotree.features.family import Family
from stylotree.likelihood.panel import grouping_of
from stylotree.style.embedding import Embedding, Styles
from stylotree.style.reading import Reading
from stylotree.style.similarity import Grouping, products

OF_THE_SET: dict[str, Family] = {
    "Words, by their rarity in the set": presets.SINGLE_WORDS,
    "Word pairs, by their rarity in the set": presets.WORD_PAIRS,
    "Letters and marks, by their rarity in the set": presets.LETTERS,
    "Character sequences, by their rarity in the set": presets.CHARACTERS,
    "Function words, by their rarity in the set": presets.FUNCTION_WORDS,
    "Function-word patterns, by their rarity in the set": presets.PATTERNS,
    "Punctuation, by its rarity in the set": presets.PUNCTUATION,
}
"""None of these needs a parser or an embedding, so they serve in any language."""
# Shorter words are mostly function words.
SUBJECT_WORD = re.compile(r"[^\W\d_]{5,}")
# A feature that more passages hold is quicker to multiply as a dense column.
_DENSE_FROM, _COLUMNS_AT_ONCE = 30, 4096


@dataclass(frozen=True, eq=False)
class Measures:
    """Each matrix has a row and a column for each text."""

    style: dict[str, Floats]
    """By family."""
    subject: Floats
    register: list[Floats]
    """Closeness along the directions in which genres differ, and one writer's texts. Empty without an embedding."""
    words: Ints
    atypicality: float
    """How far the set lies from the nearest kind of writing that the embedding knows."""
    level: dict | None = None


def of_the_set(readings: Sequence[Reading], texts: Sequence[str]) -> Measures:
    bags, grouping = [bag for reading in readings for bag in reading.bags], grouping_of(readings)
    families = [family_of(bag.keys) for bag in bags]
    style = {}
    for name, family in OF_THE_SET.items():
        number = presets.FAMILIES.index(family)
        own = [slice(*np.searchsorted(found, [number, number + 1])) for found in families]
        keys, counts = ([getattr(bag, field)[n] for bag, n in zip(bags, own, strict=True)] for field in ("keys", "counts"))
        style[name] = _cosines(_tf_idf(keys, counts, grouping.text), grouping)
    whole = Grouping.of(grouping.sizes[:, 0], np.arange(len(texts)))
    return Measures(style, _cosines(subject_weights(texts)[0], whole), [], grouping.sizes[:, 0], 0.0)


def with_embedding(measures: Measures, embedding: Embedding, styles: Styles, population: str | None = None) -> Measures:
    grouping, style = Grouping.of(styles.words, styles.text), {}
    for name, rows in styles.vectors.items():
        means, parts = grouping.means(rows), embedding.spaces[name].parts
        style |= dict(zip(parts, products(means, means, parts), strict=True))
    register = grouping.means(styles.register)
    kind = next((one for one in embedding.populations if one.name == population), None)
    kind = kind or embedding.nearest_population(register)
    along = [register[:, : embedding.genre_axes or None], register[:, embedding.genre_axes :]]
    atypicality = float(np.log(np.mean(kind.deviations(register.mean(axis=0)) ** 2) + 0.1))
    level = {}
    for name, rows in styles.vectors.items():
        parts, av = embedding.spaces[name].parts, kind.average.spaces[name]
        centre = grouping.means(rows).mean(axis=0, keepdims=True)
        level |= dict(zip(parts, np.hstack([products(centre, av.means, parts)[:, 0], products(av.means, av.means, parts)[:, 0], av.self_similarity])))
    return Measures(style | measures.style, measures.subject, list(map(_closeness, along)), measures.words, atypicality, level)


def subject_weights(texts: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    """A unit row for each text, and the word of each column."""
    numbers: dict[str, int] = {}
    found = ([numbers.setdefault(word, len(numbers)) for word in SUBJECT_WORD.findall(text.lower())] for text in texts)
    keys, counts = zip(*(np.unique(np.array(own, int), return_counts=True) for own in found), strict=True)
    return _tf_idf(keys, counts, np.arange(len(texts))), list(numbers)


def _tf_idf(keys: Sequence[np.ndarray], counts: Sequence[Ints], text: Ints) -> sparse.csr_array:
    """A unit row for each passage. Rarity is counted in texts, so a long text does not make its own habits common."""
    distinct, column = np.unique(np.concatenate(keys), return_inverse=True)
    lengths = list(map(len, keys))
    row, texts = np.repeat(np.arange(len(keys)), lengths), int(text[-1]) + 1
    held = column if texts == len(keys) else np.unique(column * texts + text[row]) // texts
    weights = np.sqrt(np.concatenate(counts, dtype=np.float32)) * np.log((texts + 2) / np.bincount(held))[column]
    weights /= np.sqrt(np.bincount(row, weights**2))[row]
    return sparse.csr_array((weights.astype(np.float32), column, np.cumsum([0, *lengths])), (len(keys), len(distinct)))


def _cosines(rows: sparse.csr_array, grouping: Grouping) -> Floats:
    columns = (rows if rows.shape[0] == len(grouping.sizes) else grouping.sparse_means(rows)).tocsc()
    holders = np.diff(columns.indptr)
    rare, common = columns[:, (holders > 1) & (holders < _DENSE_FROM)], np.flatnonzero(holders >= _DENSE_FROM)
    found = (rare @ rare.T).toarray()
    for first in range(0, len(common), _COLUMNS_AT_ONCE):
        dense = columns[:, common[first : first + _COLUMNS_AT_ONCE]].toarray()
        found += dense @ dense.T
    return np.asarray(found, np.float32)


def _closeness(rows: Floats) -> Floats:
    squares = (rows**2).sum(axis=1)
    return np.asarray(-np.log((squares + squares[:, None] - 2 * rows @ rows.T).clip(min=0) / rows.shape[1] + 0.1))

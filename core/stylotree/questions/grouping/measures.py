"""How alike each two texts of a set are: in the engine's embedding, in features weighted by the set, and in subject."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Floats, Ints, Keys
from stylotree.features import presets
from stylotree.features.counts import Bag
from stylotree.features.family import Family
from stylotree.likelihood.panel import grouping_of
from stylotree.style.embedding import CAPITALS, Embedding, Styles
from stylotree.style.reading import Reading
from stylotree.style.similarity import Grouping, products

OF_THE_SET: dict[str, Family] = {
    "Words and word pairs/1": presets.SINGLE_WORDS,
    "Words and word pairs/2": presets.WORD_PAIRS,
    "Character sequences/short": presets.LETTERS,
    "Character sequences/long": presets.CHARACTERS,
    "Common words/function words": presets.FUNCTION_WORDS,
    "Patterns of function words/set": presets.PATTERNS,
    "Punctuation/set": presets.PUNCTUATION,
}
"""These need no parser and no embedding, so they serve in any language. Reasons name what stands before the slash."""
_UNUSUAL: dict[str, Family] = {
    "Unusual wording/words": presets.SINGLE_WORDS,
    "Unusual wording/pairs": presets.WORD_PAIRS,
    "Unusual wording/characters": presets.CHARACTERS,
    "Unusual wording/patterns": presets.PATTERNS,
}
# Shorter words are mostly function words.
_SUBJECT_WORD = re.compile(r"[^\W\d_]{5,}")
# A feature that more texts hold is quicker to multiply as a dense column.
_DENSE_FROM, _COLUMNS_AT_ONCE = 60, 4096


@dataclass(frozen=True, eq=False)
class Measures:
    """Each matrix has a row and a column for each text. Their diagonals mean nothing."""

    style: dict[str, Floats]
    subject: Floats
    words: Ints
    level: tuple[float, ...] = ()
    """How the set as a whole lies against the nearest population. It alone can show that one hand wrote every text."""
    population: str | None = None


def of_the_set(readings: Sequence[Reading], texts: Sequence[str]) -> Measures:
    bags, grouping = [bag for reading in readings for bag in reading.bags], grouping_of(readings)
    style = {
        name: _cosines(
            _tf_idf([bag.of_family(presets.FAMILIES.index(family)) for bag in bags], grouping.text), grouping
        )
        for name, family in OF_THE_SET.items()
    }
    return Measures(style, _cosines(subject_weights(texts)[0]), grouping.sizes[:, 0])


def of_subject(rows: sparse.csr_array, words: Ints) -> Measures:
    return Measures({}, _cosines(rows), words)


def with_unusual_wording(measures: Measures, readings: Sequence[Reading], embedding: Embedding) -> Measures:
    """The features that are too rare to be in the embedding, each counted once."""
    grouping, style = grouping_of(readings), dict(measures.style)
    for name, family in _UNUSUAL.items():
        bags = (bag.of_family(presets.FAMILIES.index(family)) for reading in readings for bag in reading.bags)
        keys = (bag.keys[embedding.lookup.columns(bag.keys) < 0] for bag in bags)
        style[name] = _cosines(_tf_idf([Bag(own, np.ones(len(own), int), 0) for own in keys], grouping.text), grouping)
    return replace(measures, style=style)


def with_embedding(measures: Measures, embedding: Embedding, styles: Styles, population: str | None = None) -> Measures:
    grouping, style = Grouping.of(styles.words, styles.text), dict[str, Floats]()
    register = grouping.means(styles.register)
    kind = next((one for one in embedding.populations if one.name == population), None)
    kind = kind or embedding.nearest_population(register)
    level = [float(np.log(np.mean(kind.deviations(register.mean(axis=0)) ** 2) + 0.1))]
    for name, rows in styles.vectors.items():
        means, parts = grouping.means(rows), embedding.spaces[name].parts
        found = products(means, means, parts)
        style |= dict(zip(parts, found, strict=True))
        if name != CAPITALS:
            usual = kind.average.spaces[name].means
            within = found.sum(axis=0)[np.triu_indices(len(means), 1)].mean()
            across, outside = (products(side, usual, parts).sum(axis=0).mean() for side in (means, usual))
            level += [float(np.arcsinh(30 * gap)) for gap in (within - 2 * across + outside, within - outside)]
    style["Register/genre"] = _closeness(register[:, : embedding.genre_axes or None])
    style["Register/writer"] = _closeness(register[:, embedding.genre_axes :])
    return replace(measures, style=style | measures.style, level=tuple(level), population=kind.title)


def subject_weights(texts: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    """A unit row for each text, and the word of each column."""
    numbers: dict[str, int] = {}
    found = ([numbers.setdefault(word, len(numbers)) for word in _SUBJECT_WORD.findall(text.lower())] for text in texts)
    bags = [Bag(*np.unique(np.array(own, np.uint64), return_counts=True), 0) for own in found]
    return _tf_idf(bags, np.arange(len(texts))), list(numbers)


def _tf_idf(bags: Sequence[Bag], text: Ints) -> sparse.csr_array:
    """A unit row for each passage. Rarity is counted in texts, so a long text does not make its own habits common."""
    keys: Keys = np.concatenate([bag.keys for bag in bags])
    (distinct, column), lengths = np.unique(keys, return_inverse=True), [len(bag.keys) for bag in bags]
    row, texts = np.repeat(np.arange(len(bags)), lengths), int(text[-1]) + 1
    held = column if texts == len(bags) else np.unique(column * texts + text[row]) // texts
    weights = np.sqrt(np.concatenate([bag.counts for bag in bags], dtype=np.float32))
    weights *= np.log((texts + 2) / np.bincount(held))[column]
    weights /= np.sqrt(np.bincount(row, weights**2))[row]
    return sparse.csr_array((weights, column, np.cumsum([0, *lengths])), (len(bags), len(distinct)))


def _cosines(rows: sparse.csr_array, grouping: Grouping | None = None) -> Floats:
    columns = (grouping.sparse_means(rows) if grouping else rows).tocsc()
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

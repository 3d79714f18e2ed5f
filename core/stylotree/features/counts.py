"""Counting several families at once, by key. Strings are made only for features that are shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.arrays import Flags, Ints, Keys
from stylotree.features.family import Family, Occurrences
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees

# A key's top bits say which family it is from, so that sorted keys are grouped by family.
_FAMILY_BITS = np.uint64(4)
_FAMILY_SHIFT = np.uint64(64) - _FAMILY_BITS


@dataclass(frozen=True, eq=False)
class Bag:
    """The features of one stretch of text: sorted keys, and how often each occurs."""

    keys: Keys
    counts: Ints
    words: int


def family_of(keys: Keys) -> Ints:
    return (keys >> _FAMILY_SHIFT).astype(np.int8)


def without_family(keys: Keys) -> Keys:
    return keys << _FAMILY_BITS


def in_family(keys: Keys, number: int) -> Keys:
    """The same features, where their family has another number."""
    return (without_family(keys) >> _FAMILY_BITS) | (np.uint64(number) << _FAMILY_SHIFT)


def columns_of(keys: Keys, vocabulary: Keys) -> tuple[Ints, Flags]:
    """Where each key stands in a sorted vocabulary, and whether it is there at all."""
    position = np.searchsorted(vocabulary, keys).astype(np.int32)
    return position, vocabulary.take(position, mode="clip") == keys


def count_features(trees: Trees, families: Sequence[Family]) -> Bag:
    text = LabelledTrees(trees)
    found = [group.keys for number in range(len(families)) for group in _find(text, families, number)]
    keys, counts = np.unique(np.concatenate([np.empty(0, np.uint64), *found]), return_counts=True)
    return Bag(keys, counts.astype(np.min_scalar_type(counts.max(initial=0))), int(trees.is_word().sum()))


def places_of(
    text: LabelledTrees, families: Sequence[Family], keys: Sequence[int]
) -> dict[int, tuple[Family, list[Ints]]]:
    """For each of the keys that the text holds, its family and where it occurs."""
    wanted = np.array(keys, dtype=np.uint64)
    found: dict[int, tuple[Family, list[Ints]]] = {}
    for number in np.unique(family_of(wanted)).tolist():
        for group in _find(text, families, number):
            for row in np.flatnonzero(np.isin(group.keys, wanted)).tolist():
                found.setdefault(int(group.keys[row]), (families[number], []))[1].append(group.places[row])
    return found


def shared_keys(key_sets: Sequence[Keys], at_least: int) -> Keys:
    """The sorted keys that are in `at_least` of the sets."""
    keys = np.concatenate(key_sets)
    keys.sort()
    last = len(keys) - at_least + 1
    repeated = keys[:last][keys[:last] == keys[at_least - 1 :]]
    return np.concatenate([repeated[:1], repeated[1:][repeated[1:] != repeated[:-1]]])


def count_matrix(bags: Sequence[Bag], vocabulary: Keys) -> sparse.csr_array:
    """A row for each bag and a column for each key of the sorted vocabulary."""
    columns, counts = [], []
    for bag in bags:
        position, known = columns_of(bag.keys, vocabulary)
        columns.append(position[known])
        counts.append(bag.counts[known])
    row_starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return sparse.csr_array(
        (np.concatenate(counts, dtype=np.float32), np.concatenate(columns), row_starts),
        shape=(len(bags), len(vocabulary)),
    )


def _find(text: LabelledTrees, families: Sequence[Family], number: int) -> Iterator[Occurrences]:
    for group in families[number].find(text):
        keys = (group.keys >> _FAMILY_BITS) | (np.uint64(number) << _FAMILY_SHIFT)
        yield Occurrences(keys, group.places)

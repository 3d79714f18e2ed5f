"""Length and richness measures of a short stretch of text."""

from collections import Counter

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.parsing.tree import Trees

MEASURES = (
    "letters per word",
    "long words (over six letters) per 100 words",
    "sentences per 100 words",
    "punctuation marks per 100 words",
    "different words per 100 words",
    "words used only once per 100 words",
)


def measure_totals(trees: Trees) -> Floats:
    """Divided by the number of words, these give `MEASURES`. Richness falls with length, so keep stretches alike."""
    is_word = trees.is_word()
    lengths = (trees.end - trees.start)[is_word]
    uses = Counter(trees.labels[word].lower() for word in trees.word[is_word].tolist())
    counts = ((lengths > 6).sum(), len(trees.sentence_starts), (~is_word).sum(), len(uses), [*uses.values()].count(1))
    return np.array([lengths.sum(), *(100 * count for count in counts)], dtype=np.float32)

"""The known texts, cut into passages and counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from stylotree.arrays import Floats, Ints, Keys
from stylotree.errors import StylotreeError
from stylotree.features.counts import count_features, count_matrix, shared_keys
from stylotree.features.family import Family
from stylotree.features.passages import passage_cuts, passages
from stylotree.features.presets import PRESETS
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent

PASSAGE_WORDS = 500
# Fitting is quadratic in passages, so a larger case gets longer ones.
MAX_PASSAGES = 6000
_FEW_PASSAGES = int(__import__("os").environ.get("FEW", 20))


@dataclass(frozen=True, eq=False)
class Counts:
    """A row for each stretch of text, a column for each key of a vocabulary."""

    values: Floats
    columns: Ints
    row_starts: Ints
    width: int
    words: Ints

    @classmethod
    def of(cls, matrix: sparse.csr_array, words: Sequence[int] | Ints) -> "Counts":
        return cls(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1], np.asarray(words))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.values, self.columns, self.row_starts), shape=(len(self.words), self.width))

    def rows(self, chosen: Ints) -> "Counts":
        return Counts.of(self.matrix[chosen], self.words[chosen])


@dataclass(frozen=True, eq=False)
class Corpus:
    preset: str
    authors: list[str]
    passage_words: int
    vocabulary: Keys
    counts: Counts
    """One row per passage."""
    passage_text: Ints
    text_author: Ints

    @classmethod
    def build(
        cls,
        texts: Sequence[Trees],
        authors: Sequence[str],
        preset: str = "default",
        progress: Progress = silent,
    ) -> "Corpus":
        numbers = {author: number for number, author in enumerate(dict.fromkeys(authors))}
        length = max(PASSAGE_WORDS, sum(int(text.is_word().sum()) for text in texts) // MAX_PASSAGES)
        bags, passage_text = [], []
        for number, text in enumerate(texts):
            progress("Counting features", number / len(texts))
            for passage in passages(text, length):
                bags.append(count_features(passage, PRESETS[preset]))
                passage_text.append(number)
        text_author = np.array([numbers[author] for author in authors])
        # One passage cannot show a habit. But an author with a single passage would then have no feature
        # of their own, so a small case keeps everything.
        vocabulary = shared_keys(bags, at_least=1 if len(bags) < _FEW_PASSAGES else 2)
        if not len(vocabulary):
            raise StylotreeError("The known texts are too short to show any habit. Add more of each author's writing.")
        counts = Counts.of(count_matrix(bags, vocabulary), [bag.words for bag in bags])
        return cls(preset, list(numbers), length, vocabulary, counts, np.array(passage_text), text_author)

    @property
    def families(self) -> Sequence[Family]:
        return PRESETS[self.preset]

    @property
    def passage_author(self) -> Ints:
        return self.text_author[self.passage_text]

    def passage(self, row: int, text: Trees) -> Trees:
        """The stretch of a known text that a row counts."""
        number = row - np.searchsorted(self.passage_text, self.passage_text[row])
        return text.excerpt(*passage_cuts(text, self.passage_words)[number : number + 2].tolist())

    def count(self, stretches: Sequence[Trees]) -> Counts:
        bags = [count_features(stretch, self.families) for stretch in stretches]
        return Counts.of(count_matrix(bags, self.vocabulary), [bag.words for bag in bags])

    def count_passages(self, text: Trees) -> Counts:
        return self.count(passages(text, self.passage_words))

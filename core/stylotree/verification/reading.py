"""A text as the siamese verifier reads it: short windows, whose measurements add up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from scipy import sparse

from stylotree.arrays import Floats, Ints, Keys
from stylotree.evidence.document import sha256
from stylotree.features.counts import Lookup, count_features
from stylotree.features.family import Family
from stylotree.features.measures import measure_totals
from stylotree.features.passages import passages
from stylotree.features.sequences import CharacterGrams, TokenGrams
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.tree import Trees
from stylotree.verification.encoder import LAYERS, load_encoder

WINDOW_WORDS = 100
FAMILY_SIZES: dict[Family, int] = {
    SnGrams("POS", "Masked", (2, 3)): 1000,
    SnGrams("DR", "POS", (2, 3)): 1000,
    TokenGrams("Function words", "Masked", (1,)): 300,
    TokenGrams("Function-word patterns", "Masked", (2, 3)): 1000,
    TokenGrams("Part-of-speech sequences", "Tag", (1, 2, 3)): 1000,
    CharacterGrams("Character sequences", (2, 3, 4)): 2000,
    TokenGrams("Punctuation and capitals", "Outline", (1, 2, 3)): 200,
}
FAMILIES = tuple(FAMILY_SIZES)


class Encodings(Protocol):
    def get(self, key: str) -> Floats | None: ...

    def put(self, key: str, states: Floats) -> None: ...


@dataclass(frozen=True, eq=False)
class Reading:
    """A row for each window."""

    states: Floats
    counts: sparse.csr_array
    measures: Floats
    words: Ints

    @classmethod
    def joined(cls, parts: Sequence["Reading"]) -> "Reading":
        return cls(
            np.concatenate([part.states for part in parts]),
            sparse.vstack([part.counts for part in parts], format="csr"),
            np.concatenate([part.measures for part in parts]),
            np.concatenate([part.words for part in parts]),
        )

    @property
    def length(self) -> int:
        return max(1, int(self.words.sum()))

    def windows(self, first: int, stop: int) -> "Reading":
        return Reading(
            self.states[first:stop], self.counts[first:stop], self.measures[first:stop], self.words[first:stop]
        )

    def chunks(self, at_most: int) -> list["Reading"]:
        """Equal runs of windows, each of up to about so many words."""
        count = min(len(self.words), -(-self.length // at_most))
        if count == 1:
            return [self]
        return [self.windows(rows[0], rows[-1] + 1) for rows in np.array_split(np.arange(len(self.words)), count)]

    @cached_property
    def vector(self) -> Floats:
        """The mean state of function tokens, that of content tokens, the features' root rates, the measures."""
        sums = self.states.sum(axis=0, dtype=np.float32)
        means = sums[:, :-1] / np.maximum(sums[:, -1:], 1)
        rates = self.counts.sum(axis=0) / self.length
        return np.concatenate(
            [means.ravel(), np.sqrt(rates), self.measures.sum(axis=0) / self.length], dtype=np.float32
        )


@dataclass(frozen=True, eq=False)
class Reader:
    encoder_folder: Path
    vocabulary: Keys
    encodings: Encodings

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.vocabulary)

    def read(self, text: Trees) -> Reading:
        windows = passages(text, WINDOW_WORDS)
        key = sha256(f"{self.encoder_folder.name} {LAYERS} {text.text}")
        states = self.encodings.get(key)
        if states is None:
            states = load_encoder(self.encoder_folder).encode(windows).astype(np.float16)
            self.encodings.put(key, states)
        bags = list(count_features(windows, FAMILIES))
        measures = np.array([measure_totals(window) for window in windows])
        return Reading(states, self._lookup.matrix(bags), measures, np.array([bag.words for bag in bags]))

"""What every feature family can do: count its features, name one, and find where it occurs."""

from dataclasses import dataclass
from typing import Protocol

from stylotree.base.arrays import Ints, Keys
from stylotree.features.layers import LabelledTrees

Span = tuple[int, int]


@dataclass(frozen=True)
class Description:
    notation: str
    reading: str
    """In plain English."""
    has_content_word: bool


@dataclass(frozen=True, eq=False)
class Occurrences:
    """A row for each occurrence, in the order of the text. `places` holds its tokens, or its characters."""

    keys: Keys
    places: Ints


class Family(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def counts_characters(self) -> bool:
        """Whether its places are characters rather than tokens."""

    def find(self, text: LabelledTrees) -> list[Occurrences]: ...

    def describe(self, text: LabelledTrees, place: Ints) -> Description: ...

    def spans(self, text: LabelledTrees, place: Ints) -> list[Span]:
        """Character ranges in the canonical text."""


def token_spans(text: LabelledTrees, tokens: Ints) -> list[Span]:
    return sorted(zip(text.trees.start[tokens].tolist(), text.trees.end[tokens].tolist(), strict=True))

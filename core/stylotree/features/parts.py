"""A feature family that the analyst can choose by name and sizes."""

from dataclasses import dataclass

from stylotree.base.errors import StylotreeError
from stylotree.features.family import Family
from stylotree.features.sequences import CharacterGrams, TokenGrams
from stylotree.features.sngrams import MAX_SIZE, SnGrams
from stylotree.features.subtrees import DEFAULT_MAX_CHILDREN

WORD_GRAMS, CHARACTER_GRAMS = "Word n-grams", "Character n-grams"


@dataclass(frozen=True)
class Part:
    type: str
    """One of the nine sn-gram types, or a kind of ordinary n-gram."""
    sizes: tuple[int, ...]
    max_children: int = DEFAULT_MAX_CHILDREN

    def __post_init__(self) -> None:
        self.family()

    @property
    def size_label(self) -> str:
        return "+".join(map(str, self.sizes))

    @property
    def title(self) -> str:
        return f"{self.type} {self.size_label}"

    def family(self) -> Family:
        if self.type not in (WORD_GRAMS, CHARACTER_GRAMS):
            return SnGrams.of_type(self.type, self.sizes, self.max_children)
        if not self.sizes or not all(1 <= size <= MAX_SIZE for size in self.sizes):
            raise StylotreeError(f"{self.type} cannot have the sizes {list(self.sizes)}. Choose from 1 to {MAX_SIZE}.")
        return (
            TokenGrams(self.type, "Word", self.sizes)
            if self.type == WORD_GRAMS
            else CharacterGrams(self.type, self.sizes)
        )

"""Which settings an experiment tries."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

from stylotree.base.errors import StylotreeError
from stylotree.features.parts import CHARACTER_GRAMS, WORD_GRAMS, Part
from stylotree.features.sngrams import TYPES
from stylotree.features.subtrees import DEFAULT_MAX_CHILDREN
from stylotree.published.classifiers import Classifier, Selection
from stylotree.published.recipe import USUAL_C, USUAL_THRESHOLD, Recipe

Method = Literal["Burrows' Delta", "Document embeddings"]
Setting = Recipe | Method
_BASELINE_PARTS = (Part(WORD_GRAMS, (1, 2, 3)), Part(CHARACTER_GRAMS, (3, 4)))


@dataclass(frozen=True)
class Grid:
    types: tuple[str, ...] = TYPES
    sizes: tuple[tuple[int, ...], ...] = ((2,), (3,), (2, 3))
    classifiers: tuple[Classifier, ...] = ("svm",)
    selections: tuple[Selection, ...] = ("variance",)
    combinations: tuple[tuple[Part, ...], ...] = ()
    """Further feature sets, each of several types at once."""
    max_children: int = DEFAULT_MAX_CHILDREN
    c: float | None = USUAL_C
    threshold: float | None = USUAL_THRESHOLD
    baselines: bool = False

    def settings(self) -> list[Setting]:
        """Those that share counts are neighbours. Naive Bayes is left out of principal components."""
        alone = [(Part(name, sizes, self.max_children),) for name, sizes in product(self.types, self.sizes)]
        together = [tuple(Part(p.type, p.sizes, self.max_children) for p in parts) for parts in self.combinations]
        features = [*alone, *together, *((part,) for part in _BASELINE_PARTS if self.baselines)]
        settings: list[Setting] = [
            Recipe(parts, classifier, selection, self.c, self.threshold)
            for parts, selection, classifier in product(features, self.selections, self.classifiers)
            if (classifier, selection) != ("bayes", "pca")
        ]
        settings += get_args(Method) if self.baselines else ()
        if not settings:
            raise StylotreeError(
                "The grid is empty. Choose a type, a size, a classifier and a selection that go together."
            )
        return list(dict.fromkeys(settings))


def read_sizes(typed: str) -> tuple[int, ...]:
    try:
        return tuple(sorted({int(size) for size in typed.split("+")}))
    except ValueError as error:
        raise StylotreeError(f"{typed!r} is not a size. Write one such as 2, or 2+3 for two together.") from error


def read_combination(typed: str) -> tuple[Part, ...]:
    """Such as "POS-Word:2+3,DR-Word:2"."""
    parts = [part.strip().partition(":") for part in typed.split(",")]
    if not all(colon for _, colon, _ in parts):
        raise StylotreeError(f"{typed!r} is not a combination. Write one such as POS-Word:2+3,DR-Word:2.")
    return tuple(Part(name.strip(), read_sizes(sizes)) for name, _, sizes in parts)

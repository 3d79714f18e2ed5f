"""How often the top of the ranking is right on held-out known texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.attribution.trials import WHOLE, Trials
from stylotree.phrases import counted, listed
from stylotree.proportions import Rate, percent


@dataclass(frozen=True)
class AuthorAccuracy:
    author: str
    texts: int
    precision: float | None
    recall: float | None


@dataclass(frozen=True)
class Misattribution:
    file: str
    author: str
    ranked_first: str


@dataclass(frozen=True)
class Validation:
    accuracy: float
    interval: tuple[float, float]
    texts: int
    folds: int
    authors: list[AuthorAccuracy]
    confusion: list[list[int]]
    """Rows are true authors and columns are those ranked first, both in the order of `authors`."""
    misattributed: list[Misattribution]

    @property
    def summary(self) -> str:
        right = self.texts - len(self.misattributed)
        recalls = [author.recall for author in self.authors if author.recall is not None]
        sentence = (
            f"The true author was ranked first for {right:,} of {counted(self.texts, 'held-out known text')}: "
            f"{Rate.of(self.accuracy, self.texts)}. Averaged over authors it is {percent(float(np.mean(recalls)))}, "
            f"where guessing would give {percent(1 / len(self.authors))}."
        )
        if untested := [author.author for author in self.authors if not author.texts]:
            sentence += f" Nothing could be held out for {listed(untested)}."
        return sentence


NO_VALIDATION = (
    "The known texts are too few to measure how often the method errs. "
    "That takes at least two different texts from each of two candidates."
)


def summarise(trials: Trials, authors: Sequence[str], files: Sequence[str]) -> Validation:
    whole = trials.where(trials.length == WHOLE)
    first = whole.scores.argmax(axis=1)
    confusion = np.zeros((len(authors), len(authors)), dtype=int)
    np.add.at(confusion, (whole.author, first), 1)
    accuracy = Rate.of(float(whole.is_right.mean()), len(first))
    tallies = zip(
        authors,
        confusion.diagonal().tolist(),
        confusion.sum(0).tolist(),
        confusion.sum(1).tolist(),
        strict=True,
    )
    wrong = sorted(np.flatnonzero(~whole.is_right), key=lambda row: int(whole.text[row]))
    return Validation(
        accuracy.value,
        (accuracy.low, accuracy.high),
        accuracy.texts,
        len(set(whole.fold)),
        [
            AuthorAccuracy(author, written, right / named if named else None, right / written if written else None)
            for author, right, named, written in tallies
        ],
        confusion.tolist(),
        [Misattribution(files[whole.text[row]], authors[whole.author[row]], authors[first[row]]) for row in wrong],
    )

"""Submissions that share their wording with another text of the case, and the passages that they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Keys
from stylotree.base.phrases import counted
from stylotree.base.proportions import percent
from stylotree.evidence.checks.overlap import (
    MIN_QUOTED_WORDS,
    RUN_WORDS,
    RunIndex,
    among,
    covered,
    in_step,
    spans_in,
    stretches_of,
    word_runs,
)
from stylotree.evidence.checks.reference import is_copy
from stylotree.evidence.document import Document, Role
from stylotree.questions.evidence import Evidence

# What so many writers have is the task's own wording, unless it is most of a text.
_WRITERS_OF_COMMON_WORDING, _SOURCES_KEPT = 3, 3
_WHOSE: dict[Role, str] = {"known": "earlier work by", "claimed": "handed in by", "reference": "a reference text by"}


@dataclass(frozen=True)
class Copy:
    source: str
    writer: str | None
    role: Role
    is_own: bool
    """Whether the source is the student's too."""
    words: int
    share: float
    """Of the submission."""
    documents: tuple[int, int]
    """The submission's and the source's."""

    @property
    def amount(self) -> str:
        return f"{counted(self.words, 'word')} ({percent(self.share)} of it)"

    @property
    def statement(self) -> str:
        """For the teacher alone."""
        whose = f"{_WHOSE[self.role]} {self.writer}" if self.writer else "a reference text"
        return f"It shares {self.amount} with {self.source}, {'their own work' if self.is_own else whose}."


def find_copies(
    handed_in: Sequence[Document], others: Sequence[Document], as_written: Callable[[Document], str]
) -> dict[int, list[Copy]]:
    """By the submission's id, the largest first."""
    documents = [*handed_in, *others]
    runs = [word_runs(as_written(document)) for document in documents]
    index, found = RunIndex.of(runs), dict[int, list[Copy]]()
    by_run, writer = index.holds.tocsc(), np.unique([document.hand for document in documents], return_inverse=True)[1]
    for number, (document, own) in enumerate(zip(handed_in, runs, strict=False)):
        holders = by_run[:, np.searchsorted(index.runs, own)].tocoo()
        writers = np.bincount(np.unique(holders.col * len(documents) + writer[holders.row]) // len(documents))
        is_common = writers >= _WRITERS_OF_COMMON_WORDING
        is_common &= 2 * is_common.sum() < len(own)
        sharing = np.bincount(holders.row[~is_common[holders.col]], minlength=len(documents))
        copies = []
        for other in np.flatnonzero(sharing >= MIN_QUOTED_WORDS).tolist():
            words, source = covered(_shared(own, runs[other], own[is_common])), documents[other]
            if other != number and is_copy(words, len(own) + RUN_WORDS - 1):
                about = source.name, source.author, source.role, source.author == document.author
                copies.append(
                    Copy(*about, words, round(words / (len(own) + RUN_WORDS - 1), 3), (document.id, source.id))
                )
        if copies:
            found[document.id] = sorted(copies, key=lambda copy: -copy.words)[:_SOURCES_KEPT]
    return found


def shared_passages(evidence: Evidence, copy: Copy) -> list[tuple[str, str]]:
    """Each passage of the submission that is in the source, and how it stands there."""
    submission, source = (evidence.as_written(evidence.by_id[number]) for number in copy.documents)
    own, other = word_runs(submission), word_runs(source)
    here = _shared(own, other, own[:0])
    there = []
    for first, stop in here:
        runs = own[first : stop - RUN_WORDS + 1]
        places = np.isin(other, runs)
        stretches = stretches_of(places | in_step(other, runs), 0) or [(0, 1)]
        there.append(max(stretches, key=lambda stretch: stretch[1] - stretch[0]))
    sides = zip(spans_in(submission, here), spans_in(source, there), strict=True)
    return [(submission[slice(*one)], source[slice(*two)]) for one, two in sides]


def _shared(own: Keys, other: Keys, common: Keys) -> list[tuple[int, int]]:
    is_shared = np.isin(own, other) | in_step(own, other)
    return stretches_of(is_shared & ~among(own, np.sort(common)), MIN_QUOTED_WORDS)

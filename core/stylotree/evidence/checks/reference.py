"""Keeping the case's own texts and writers out of its reference population."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from stylotree.base.arrays import Keys
from stylotree.evidence.checks.overlap import (
    MIN_QUOTED_WORDS,
    NEAR_DUPLICATE_SHARE,
    RUN_WORDS,
    RunIndex,
    among,
    covered,
    in_step,
    stretches_of,
    word_runs,
)
from stylotree.evidence.document import Finding
from stylotree.evidence.intake import MIN_WORDS

# A page in common is a copy, however long the two texts are.
_COPIED_WORDS = 250


class ReferenceIndex:
    def __init__(self, texts: Sequence[tuple[str, str | None, str]]) -> None:
        """Each text's name, its author if it has one, and its canonical text."""
        self.names, self.authors = [name for name, _, _ in texts], [author or "" for _, author, _ in texts]
        self._runs = [word_runs(canonical) for _, _, canonical in texts]
        index = RunIndex.of(self._runs)
        self._all_runs, self._by_run = index.runs, index.holds.tocsc()

    def copies_of(self, canonical: str) -> Iterator[int]:
        """The positions of the texts that are a whole, partial or edited copy of it."""
        runs = word_runs(canonical)
        columns = np.searchsorted(self._all_runs, runs[among(runs, self._all_runs)])
        for number in np.unique(self._by_run[:, columns].indices).tolist():
            if _is_copy(*sorted([runs, self._runs[number]], key=len)):
                yield number


def independent_reference(
    reference: ReferenceIndex, case_texts: Iterable[tuple[str, str]], candidates: Iterable[str] = ()
) -> tuple[list[int], list[Finding]]:
    """The positions of the reference texts that stay, and a finding for each of the others, in order.

    `case_texts` are the names and canonical texts of the known, disputed or compared texts.
    """
    copied: dict[int, str] = {}
    for name, canonical in case_texts if reference.names else ():
        for number in reference.copies_of(canonical):
            copied.setdefault(number, name)
    names = {_plain(candidate): candidate for candidate in candidates}
    copiers = {_plain(reference.authors[number]): number for number in sorted(copied, reverse=True)}
    stay, findings = [], []
    for number, (name, author) in enumerate(zip(reference.names, reference.authors, strict=True)):
        writer = _plain(author)
        if number in copied:
            kind, cause = "reference-copy", f"it is a copy of {copied[number]}, in whole or in part"
        elif writer and writer in names:
            kind, cause = "reference-candidate", f"its writer has the name of the candidate {names[writer]}"
        elif writer and writer in copiers:
            copy = copiers[writer]
            kind, cause = "reference-candidate", f"{author} also has {reference.names[copy]}, a copy of {copied[copy]}"
        else:
            stay.append(number)
            continue
        message = f"{name} was left out of the reference: {cause}. Reference writers must be outside the case."
        findings.append(Finding(name, kind, message))
    return stay, findings


def _is_copy(shorter: Keys, longer: Keys) -> bool:
    shared = covered(stretches_of(np.isin(shorter, longer) | in_step(shorter, longer), MIN_QUOTED_WORDS))
    return is_copy(shared, len(shorter) + RUN_WORDS - 1)


def is_copy(shared: int, words: int) -> bool:
    return shared >= max(MIN_WORDS, min(_COPIED_WORDS, NEAR_DUPLICATE_SHARE * words))


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())

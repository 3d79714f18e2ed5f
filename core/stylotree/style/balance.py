"""Intake's warnings about the known writing as a whole."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

import numpy as np

from stylotree.base.arrays import unit
from stylotree.base.phrases import counted
from stylotree.evidence.document import Document, Finding
from stylotree.style.delta import Delta

LITTLE_TEXT_WORDS = 500
UNEQUAL_RATIO = 10
_STRAY_MIN_TEXTS, _STRAY_MIN_WORDS = 4, 100
_STRAY_DEVIATIONS = 3
OF_THE_AMOUNT = ("little-text", "unequal")
"""The kinds of finding on how much known writing there is."""


def corpus_findings(known: Sequence[Document], texts: Sequence[str], copies: Container[int]) -> list[Finding]:
    totals: Counter[str] = Counter()
    for document in known:
        totals[str(document.author)] += document.words
    if len(totals) < 2:
        return []
    findings = [
        Finding(
            author, "little-text", f"{author} has only {counted(words, 'word')} of known writing. Add more if you can."
        )
        for author, words in totals.items()
        if words < LITTLE_TEXT_WORDS
    ]
    (most, largest), *_, (least, smallest) = totals.most_common()
    if largest > UNEQUAL_RATIO * smallest:
        message = (
            f"The known writing is very unequal: {largest:,} words by {most}, and {smallest:,} by {least}. "
            f"Candidates are weighted equally, but less is known of {least}."
        )
        findings.append(Finding(least, "unequal", message))
    # Copies would make the rest look stray.
    long_enough = [
        (d, text) for d, text in zip(known, texts, strict=True) if d.words >= _STRAY_MIN_WORDS and d.id not in copies
    ]
    return [*findings, *_strays([d for d, _ in long_enough], [text for _, text in long_enough])]


def _strays(known: Sequence[Document], texts: Sequence[str]) -> Iterator[Finding]:
    """Texts far less like their author's others than those are like each other, by cosine Delta."""
    author = np.array([document.author for document in known], dtype=object)
    tested = [name for name, count in Counter(author.tolist()).items() if count >= _STRAY_MIN_TEXTS]
    if not tested:
        return
    rows, shortfall = unit(Delta(texts).fitted), {}
    for own in (np.flatnonzero(author == name) for name in tested):
        similarity = (rows[own] * unit(rows[own].sum(axis=0) - rows[own])).sum(axis=1)
        for number, below, alone in zip(own.tolist(), np.median(similarity) - similarity, similarity, strict=True):
            shortfall[number] = below, alone < np.median(similarity) / 4
    spread = 1.48 * np.median([abs(below) for below, _ in shortfall.values()])
    for number, (below, is_low) in shortfall.items():
        if is_low and below > _STRAY_DEVIATIONS * spread:
            name = known[number].name
            message = f"{name} is unlike the other texts by {author[number]}. It stays in use: check who wrote it."
            yield Finding(name, "unlike-author", message)

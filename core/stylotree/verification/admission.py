"""Whether a pair can be judged at all, and on which words."""

from collections.abc import Container, Sequence

import numpy as np

from stylotree.evidence.canonical import words
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import ENGLISH, detect_language, language_name
from stylotree.evidence.overlap import NEAR_DUPLICATE_SHARE, copied_share, quoted_spans
from stylotree.parsing.tree import Trees

NamedText = tuple[str, str]


def objection(known: Sequence[NamedText], questioned: NamedText, english: Container[str] = ()) -> str | None:
    """Why the pair is refused, and the next step. The texts are canonical. The analyst vouches for `english`."""
    for side, texts in (("The known side", known), (questioned[0], [questioned])):
        count = sum(len(words(text)) for _, text in texts)
        if count < MIN_WORDS:
            return f"{side} is too short to measure: {count} of at least {MIN_WORDS} words. Supply a longer text."
    for name, text in [*known, questioned]:
        if (
            len(words(text)) >= MIN_WORDS
            and name not in english
            and (code := detect_language(text)) not in (ENGLISH, None)
        ):
            return (
                f"{name} does not read as English (it looks like {language_name(str(code))}), and the verifier knows "
                "no other language. Attribution works in others."
            )
    for name, text in [*known, ("the known side", " ".join(text for _, text in known))]:
        if len(words(text)) >= MIN_WORDS and (share := copied_share(text, questioned[1])) >= NEAR_DUPLICATE_SHARE:
            return (
                f"{questioned[0]} and {name} are copies of each other, in whole or in part ({share:.0%} of "
                "one of them). Copied wording is no evidence of style. Take it out and compare what is left."
            )
    return None


def without_quotations(side: Sequence[Trees], other: Sequence[Trees]) -> list[Trees]:
    """A side's texts less the passages that the other side also holds, which would pass for shared style."""
    kept = []
    for text in side:
        is_own = np.ones(len(text), dtype=bool)
        for start, end in quoted_spans(text.text, [source.text for source in other]):
            is_own[(text.end > start) & (text.start < end)] = False
        own = np.flatnonzero(np.diff(is_own, prepend=False, append=False)).reshape(-1, 2).tolist()
        kept += [Trees.joined([text.excerpt(first, stop) for first, stop in own])] if own else []
    return kept

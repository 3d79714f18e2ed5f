"""Whether a pair can be judged at all, and on which words."""

from collections.abc import Sequence

import numpy as np

from stylotree.evidence.canonical import words
from stylotree.evidence.checks.loose_wording import LooseWording
from stylotree.evidence.checks.overlap import (
    MIN_QUOTED_WORDS,
    NEAR_DUPLICATE_SHARE,
    copied_share,
    exclusions_of,
    stretches_of,
    word_runs,
)
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import language_name

NamedText = tuple[str, str]


def objection(known: Sequence[NamedText], questioned: NamedText) -> str | None:
    """Why the pair is refused, and the next step. The texts are canonical."""
    for side, texts in (("The known side", known), (questioned[0], [questioned])):
        count = sum(len(words(text)) for _, text in texts)
        if count < MIN_WORDS:
            return f"{side} is too short to measure: {count} of at least {MIN_WORDS} words. Supply a longer text."
    for name, text in [*known, ("the known side", " ".join(text for _, text in known))]:
        if len(words(text)) >= MIN_WORDS and (share := copied_share(text, questioned[1])) >= NEAR_DUPLICATE_SHARE:
            return (
                f"{questioned[0]} and {name} are copies of each other, in whole or in part ({share:.0%} of "
                "one of them). Copied wording is no evidence of style. Take it out and compare what is left."
            )
    return None


def language_objection(documents: Sequence[Document], language: str) -> str | None:
    for document in documents:
        if document.words >= MIN_WORDS and document.language not in (None, language) and not document.any_language:
            return (
                f"{document.name} reads as {language_name(str(document.language))}, and the pair is taken to be in "
                f"{language_name(language)}. Style cannot be compared across languages. If that reading is wrong, "
                "overrule it on the Evidence page, or with --any-language."
            )
    return None


def without_shared_passages(side: Sequence[Content], other: Sequence[Content]) -> list[Content]:
    """A side's texts less the passages that the other side also holds, which would pass for shared style."""
    theirs = np.concatenate([word_runs(content.canonical) for content in other])
    shared = (stretches_of(np.isin(word_runs(content.canonical), theirs), MIN_QUOTED_WORDS) for content in side)
    loose = LooseWording({"": [content.canonical for content in other]})
    return [
        content.adding_new(
            exclusions_of(content, [*ranges, *loose.ranges_in(content.canonical, ranges)], "shared with a known text")
        )
        for content, ranges in zip(side, shared, strict=True)
    ]

"""Whether a pair can be judged at all."""

from collections.abc import Sequence

from stylotree.evidence.canonical import words
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import foreign_language
from stylotree.evidence.overlap import NEAR_DUPLICATE_SHARE, copied_share

NamedText = tuple[str, str]


def objection(known: Sequence[NamedText], questioned: NamedText) -> str | None:
    """Why the pair is refused, and the next step. The texts are canonical."""
    for side, texts in (("The known side", known), (questioned[0], [questioned])):
        count = sum(len(words(text)) for _, text in texts)
        if count < MIN_WORDS:
            return f"{side} is too short to measure: {count} of at least {MIN_WORDS} words. Supply a longer text."
    for name, text in [*known, questioned]:
        if len(words(text)) >= MIN_WORDS and (language := foreign_language(text)):
            return f"{name} does not read as English (it looks like '{language}'). Compare English texts only."
    for name, text in [*known, ("the known side", " ".join(text for _, text in known))]:
        if len(words(text)) >= MIN_WORDS and (share := copied_share(text, questioned[1])) >= NEAR_DUPLICATE_SHARE:
            return (
                f"{questioned[0]} and {name} are copies of each other, in whole or in part ({share:.0%} of the "
                "shorter). Copied wording is no evidence of style. Take it out and compare what is left."
            )
    return None

"""Whether a pair can be judged at all."""

from collections.abc import Container, Sequence

from stylotree.evidence.canonical import words
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.language import ENGLISH, detect_language, language_name
from stylotree.evidence.overlap import NEAR_DUPLICATE_SHARE, copied_share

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
                f"{questioned[0]} and {name} are copies of each other, in whole or in part ({share:.0%} of the "
                "shorter). Copied wording is no evidence of style. Take it out and compare what is left."
            )
    return None

"""Which language a text is in."""

from collections.abc import Sequence

from stylotree.evidence.canonical import words
from stylotree.evidence.lexicon import english_words

ENGLISH = "en"
_COMMON_ENGLISH = frozenset("the and to of that you it i for with this my is was but have not be he she they".split())  # noqa: SIM905
# The identifier takes text-speak and lists for other languages. No other has these words so often,
# or so many of its longer words in an English dictionary.
_COMMON_SHARE, _DICTIONARY_SHARE = 0.14, 0.6
_SAMPLE_CHARACTERS = 20_000
_MIN_WORDS = 12
_SAMPLE_TEXTS = 500


def detect_language(canonical: str) -> str | None:
    """Its code. None for a text too short to tell."""
    sample = canonical[:_SAMPLE_CHARACTERS].lower()
    found = words(sample)
    if len(found) < _MIN_WORDS:
        return None
    if sum(map(_COMMON_ENGLISH.__contains__, found)) >= _COMMON_SHARE * len(found):
        return ENGLISH
    longer = [word for word in found if len(word) > 3 and word.isalpha()]
    if longer and sum(word in english_words() for word in longer) >= _DICTIONARY_SHARE * len(longer):
        return ENGLISH
    import py3langid

    return str(py3langid.classify(sample)[0])


def language_of_all(canonical_texts: Sequence[str]) -> str | None:
    """Of short texts that belong together, each of which says too little on its own."""
    return detect_language(" ".join(canonical_texts[:: 1 + len(canonical_texts) // _SAMPLE_TEXTS]))


def language_name(code: str) -> str:
    from babel import Locale

    return str(Locale("en").languages.get(code, f"the language '{code}'"))

"""Whether a text is in English."""

from stylotree.evidence.canonical import words

_COMMON_ENGLISH = frozenset("the and to of that you it i for with this my is was but have not be he she they".split())  # noqa: SIM905
# The identifier takes text-speak for other languages. No other language has these words so often.
_ENGLISH_FROM_SHARE = 0.14
_SAMPLE_CHARACTERS = 20_000


def foreign_language(canonical: str) -> str | None:
    """The code of the text's language, unless that is English."""
    sample = canonical[:_SAMPLE_CHARACTERS].lower()
    found = words(sample)
    if sum(word in _COMMON_ENGLISH for word in found) >= _ENGLISH_FROM_SHARE * len(found):
        return None
    import py3langid

    language = str(py3langid.classify(sample)[0])
    return None if language == "en" else language

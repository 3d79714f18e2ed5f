"""Why two authors are confused: their words and their sn-grams, side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.base.proportions import percent
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import SnGrams
from stylotree.parsing.tree import Trees

SIZES = (2, 3, 4)
_SHOWN = 10
_CLOUD_WORDS = 80
_KEY_WORDS = 100
# Enough for steady rates, and quick for a pair of novelists.
_MAX_TOKENS = 25_000


@dataclass(frozen=True)
class Portrait:
    author: str
    key_words: dict[str, float]
    """Content words by mean tf-idf, the weightiest first."""
    word_counts: dict[str, int]
    frequent: dict[int, list[str]]
    """POS-Word sn-grams by size."""
    distinctive: dict[int, list[str]]


@dataclass(frozen=True)
class AuthorPair:
    portraits: tuple[Portrait, Portrait]
    shared_vocabulary: float
    """Of the distinct content words that either uses."""
    shared_key_words: float

    @property
    def summary(self) -> str:
        first, second = (portrait.author for portrait in self.portraits)
        return (
            f"{first} and {second} share {percent(self.shared_vocabulary)} of their content words, and "
            f"{percent(self.shared_key_words)} of their {_KEY_WORDS} weightiest."
            " Many shared key words would suggest a shared topic."
        )


def compare_authors(first: tuple[str, Sequence[Trees]], second: tuple[str, Sequence[Trees]]) -> AuthorPair:
    sides = [[LabelledTrees(_opening(text, len(texts))) for text in texts] for _, texts in (first, second)]
    words = [[_content_words(text) for text in side] for side in sides]
    key_words = _key_words(words)
    grams = [{size: _sngrams(side, size) for size in SIZES} for side in sides]
    one, other = (
        _portrait(name, words[n], key_words[n], grams[n], grams[1 - n]) for n, (name, _) in enumerate((first, second))
    )
    used, also = ({word for text in side for word in text} for side in words)
    shared_keys = len(one.key_words.keys() & other.key_words.keys()) / max(1, len(one.key_words), len(other.key_words))
    return AuthorPair((one, other), len(used & also) / max(1, len(used | also)), shared_keys)


def _portrait(
    author: str,
    texts: list[Counter[str]],
    key_words: dict[str, float],
    own: dict[int, Counter[str]],
    rival: dict[int, Counter[str]],
) -> Portrait:
    return Portrait(
        author,
        key_words,
        dict(Counter(word for text in texts for word in text.elements()).most_common(_CLOUD_WORDS)),
        {size: [notation for notation, _ in own[size].most_common(_SHOWN)] for size in SIZES},
        {size: _most_distinctive(own[size], rival[size]) for size in SIZES},
    )


def _key_words(sides: list[list[Counter[str]]]) -> list[dict[str, float]]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not any(map(any, sides)):
        return [{} for _ in sides]
    tfidf = TfidfVectorizer(analyzer=Counter.elements, norm="l1").fit(text for side in sides for text in side)
    words, means = tfidf.get_feature_names_out(), (tfidf.transform(side).mean(axis=0).A1 for side in sides)
    return [{words[n]: float(own[n]) for n in (-own).argsort(kind="stable")[:_KEY_WORDS] if own[n]} for own in means]


def _most_distinctive(own: Counter[str], rival: Counter[str]) -> list[str]:
    """By the z-score of the difference between two proportions."""
    scale = own.total() / max(1, rival.total())
    z = {gram: (count - rival[gram] * scale) / (count + rival[gram] + 2) ** 0.5 for gram, count in own.items()}
    return sorted(z, key=lambda gram: -z[gram])[:_SHOWN]


def _opening(text: Trees, texts: int) -> Trees:
    return text.excerpt(0, min(len(text), max(200, _MAX_TOKENS // texts)))


def _content_words(text: LabelledTrees) -> Counter[str]:
    labelled = zip(text.labels("Word"), text.is_content.tolist(), strict=True)
    return Counter(
        word
        for word, is_content in labelled
        if is_content and word.isalpha() and (1 < len(word) < 40 or not word.isascii())
    )


def _sngrams(texts: list[LabelledTrees], size: int) -> Counter[str]:
    return Counter(notation for text in texts for notation in SnGrams("POS", "Word", (size,)).notations(text))

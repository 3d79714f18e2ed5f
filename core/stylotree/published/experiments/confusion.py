"""Why two authors are confused: their words and their sn-grams, side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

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
    holders = Counter(word for side in words for text in side for word in text)
    idf = {word: log((1 + sum(map(len, words))) / (1 + count)) + 1 for word, count in holders.items()}
    grams = [{size: _sngrams(side, size) for size in SIZES} for side in sides]
    one, other = (_portrait(name, words[n], idf, grams[n], grams[1 - n]) for n, (name, _) in enumerate((first, second)))
    used, also = ({word for text in side for word in text} for side in words)
    shared_keys = len(one.key_words.keys() & other.key_words.keys()) / max(1, len(one.key_words), len(other.key_words))
    return AuthorPair((one, other), len(used & also) / max(1, len(used | also)), shared_keys)


def _portrait(
    author: str,
    texts: list[Counter[str]],
    idf: dict[str, float],
    own: dict[int, Counter[str]],
    rival: dict[int, Counter[str]],
) -> Portrait:
    weights: dict[str, float] = {}
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(text)
        total = text.total()
        for word, count in text.items():
            weights[word] = weights.get(word, 0) + count / total * idf[word] / len(texts)
    return Portrait(
        author,
        dict(sorted(weights.items(), key=lambda item: -item[1])[:_KEY_WORDS]),
        dict(counts.most_common(_CLOUD_WORDS)),
        {size: [notation for notation, _ in own[size].most_common(_SHOWN)] for size in SIZES},
        {size: _most_distinctive(own[size], rival[size]) for size in SIZES},
    )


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

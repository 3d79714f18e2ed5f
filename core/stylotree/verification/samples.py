"""Pairs to test on, drawn from a set of writers so that topic gives as little away as it can."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.arrays import Floats, Ints
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.overlap import duplicate_groups
from stylotree.features.passages import snippet_ranges
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent
from stylotree.verification.reading import Reader, Reading
from stylotree.verification.siamese import EmbeddedPairs, Frame, Siamese

_TEXTS_PER_END = 4
_MAX_TEXT_WORDS = 2400
_SNIPPET_WORDS = (25, 55)
_CROP_WINDOWS = (1, 2, 3)
_MAX_SAME_PAIRS = 12_000
_MAX_DIFFERENT_PAIRS = 24_000

Ends = tuple[list[Trees], list[Trees]]


def ends_of(texts: Sequence[Trees]) -> Ends | None:
    """A writer's earliest and latest texts, which share the least topic. None without two different texts."""
    texts = [text for text in texts if text.is_word().sum() >= MIN_WORDS]
    if len(texts) < 2:
        return None
    _, originals = np.unique(duplicate_groups([text.text for text in texts]), return_index=True)
    reach = len(originals) // (3 if len(originals) >= 6 else 2)
    if not reach:
        return None
    spaced = np.unique(np.linspace(0, reach - 1, _TEXTS_PER_END).round().astype(int))
    return [texts[n] for n in originals[spaced].tolist()], [texts[n] for n in originals[-1 - spaced].tolist()]


def topic_similarity(texts: Sequence[str], others: Sequence[str]) -> Floats:
    """By the less common words."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    weigher = TfidfVectorizer(sublinear_tf=True, max_df=max(2, (len(texts) + len(others)) // 10), dtype=np.float32)
    try:
        weights = weigher.fit_transform([*texts, *others])
    except ValueError:  # every word is in most of the texts, so none marks a topic
        return np.zeros((len(texts), len(others)))
    return np.asarray((weights[: len(texts)] @ weights[len(texts) :].T).toarray())


@dataclass(frozen=True, eq=False)
class Samples:
    """Whole texts, excerpts of several lengths, and several texts together, from one end of each writer's work."""

    readings: list[Reading]
    author: Ints
    source: Ints
    """Which of `texts` each is from."""
    is_whole_text: Ints
    texts: list[str]

    @classmethod
    def read(cls, texts_by_author: Sequence[Sequence[Trees]], reader: Reader, progress: Progress = silent) -> "Samples":
        rows, texts = [], list[str]()
        for author, own in enumerate(texts_by_author):
            progress("Reading the reference writers", author / len(texts_by_author))
            first = len(texts)
            texts += [text.text for text in own]
            wholes = [reader.read(_middle(text, _MAX_TEXT_WORDS) or text) for text in own]
            rows += [(whole, author, first + n, True) for n, whole in enumerate(wholes)]
            for n, words in enumerate(_SNIPPET_WORDS):
                if snippet := _middle(own[n % len(own)], words):
                    rows.append((reader.read(snippet), author, first + n % len(own), False))
            for n, size in enumerate(_CROP_WINDOWS):
                whole = wholes[n % len(own)]
                if (spare := len(whole.words) - size) > 0:
                    rows.append((whole.windows(spare // 2, spare // 2 + size), author, first + n % len(own), False))
            if len(wholes) > 1:
                rows.append((Reading.joined(wholes), author, first, False))
        readings, *columns = zip(*rows, strict=True)
        author_column, source, is_whole = map(np.array, columns)
        return cls(list(readings), author_column, source, is_whole, texts)

    @cached_property
    def words(self) -> Ints:
        return np.array([reading.length for reading in self.readings])


@dataclass(frozen=True, eq=False)
class Writers:
    """A pair is always an early sample against a late one, whoever wrote them."""

    early: Samples
    late: Samples

    @classmethod
    def read(cls, ends: Sequence[Ends], reader: Reader, progress: Progress = silent) -> "Writers":
        early = Samples.read([own for own, _ in ends], reader, lambda stage, done: progress(stage, done / 2))
        return cls(
            early, Samples.read([own for _, own in ends], reader, lambda stage, done: progress(stage, (1 + done) / 2))
        )

    def frame(self, model: Siamese, left_out: Ints | None = None) -> Frame:
        """From the writers' whole texts."""
        rows = [
            (reading, author)
            for end in (self.early, self.late)
            for reading, author, is_whole in zip(end.readings, end.author.tolist(), end.is_whole_text, strict=True)
            if is_whole and (left_out is None or author not in left_out)
        ]
        return model.frame_of([reading for reading, _ in rows], np.array([author for _, author in rows]))

    def embedded(self, model: Siamese, frame: Frame, pairs: tuple[Ints, Ints]) -> EmbeddedPairs:
        (early, first), (late, second) = (np.unique(rows, return_inverse=True) for rows in pairs)
        one, other = (
            model.embed([end.readings[row] for row in used.tolist()], frame)
            for end, used in ((self.early, early), (self.late, late))
        )
        return EmbeddedPairs((one, other), (first, second))

    def pairs(self, same_topic_share: float) -> tuple[Ints, Ints]:
        """Rows of `early` and of `late`. That share of the different-author pairs are the closest in topic."""
        random, early, late = np.random.default_rng(0), self.early, self.late
        same = early.author[:, None] == late.author
        topic = np.where(same, -1, topic_similarity(early.texts, late.texts)[np.ix_(early.source, late.source)])
        kindred = topic == topic.max(axis=1, keepdims=True)
        different = min(_MAX_DIFFERENT_PAIRS, int((~same).sum()))
        drawn = [
            random.permutation(np.flatnonzero(same))[:_MAX_SAME_PAIRS],
            random.choice(np.flatnonzero(~same), round(different * (1 - same_topic_share)), replace=False),
            random.choice(np.flatnonzero(kindred), round(different * same_topic_share)),
        ]
        rows, columns = np.unravel_index(np.concatenate(drawn), same.shape)
        return rows, columns


def _middle(text: Trees, words: int) -> Trees | None:
    ranges = snippet_ranges(text, words)
    return text.excerpt(*ranges[len(ranges) // 2]) if ranges else None

"""Texts as the models take them: a document, or many short messages pooled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylotree.base.phrases import counted
from stylotree.evidence.checks.overlap import duplicate_groups
from stylotree.evidence.document import Document

SHORT_WORDS, MANY_MESSAGES = 100, 20
# On chat writers outside the embedding, pools of 200 words had 72% of batches named, and nine smaller pools 47%.
_LEAST_POOL_WORDS, _MOST_POOL_WORDS, _ENOUGH_POOLS = 200, 500, 9
_MAX_TEXTS = 12_000
MAX_REFERENCE_WRITERS, MAX_REFERENCE_WORDS = 100, 5000


@dataclass(frozen=True)
class Text:
    documents: tuple[Document, ...]

    @property
    def id(self) -> int:
        return self.documents[0].id

    @property
    def author(self) -> str:
        return str(self.documents[0].author)

    @property
    def writer(self) -> str | None:
        """None for a reference text whose author is not known."""
        return self.documents[0].author

    @property
    def words(self) -> int:
        return sum(document.words for document in self.documents)

    @property
    def name(self) -> str:
        first, *others = self.documents
        if first.batch:
            return batch_name(first.batch, self.documents)
        if others and first.author is None and first.sender:
            return f"{len(self.documents):,} messages from {first.sender}"
        return f"{first.name} and {len(others):,} more, pooled" if others else first.name


def batch_name(name: str, documents: Sequence[Document]) -> str:
    return f"{name} ({counted(len(documents), 'text')})"


def disputed_texts(documents: Sequence[Document]) -> list[Text]:
    """A batch is one text, and so are one sender's messages. No others are joined, as they may not share a writer."""
    texts: dict[object, list[Document]] = {}
    for document in documents:
        own = document.sender if document.is_message else document.id
        texts.setdefault((document.batch,) if document.batch else own, []).append(document)
    return [Text(tuple(own)) for own in texts.values()]


def by_writer(documents: Sequence[Document]) -> list[list[Document]]:
    """A text with no author stands for a writer of its own, and so does a run of short ones."""
    words, found = 0, dict[object, list[Document]]()
    for document in documents:
        writer: object = document.hand
        if document.author is None and document.words < SHORT_WORDS:
            words += document.words
            writer = words // _MOST_POOL_WORDS
        found.setdefault(writer, []).append(document)
    return list(found.values())


def reference_sample(documents: Sequence[Document]) -> list[Document]:
    """Spread evenly over the writers, and over each one's work. More would cost time, and tell the engine little."""
    sample = []
    # Apart, so that a large table with no authors crowds out nobody who is named.
    for has_author in (False, True):
        writers = by_writer([document for document in documents if (document.author is not None) == has_author])
        for own in writers[:: -(-len(writers) // MAX_REFERENCE_WRITERS) or 1]:
            sample += spread_over(own)
    return sample


def spread_over(own: list[Document]) -> list[Document]:
    """Of one writer's work, about as much as tells the engine anything more."""
    step = -(-sum(document.words for document in own) // MAX_REFERENCE_WORDS)
    return own[:: max(1, min(step, len(own) // 2))]


def pooled_texts(documents: Sequence[Document], canonical: Callable[[Document], str]) -> list[Text]:
    # Fitting is quadratic in texts, so a case with very many pools longer ones too.
    crowded = 2 * sum(d.words for d in documents) // _MAX_TEXTS if len(documents) > _MAX_TEXTS else 0
    by_author = (list(own) for _, own in groupby(documents, key=lambda document: document.author))
    return [text for own in by_author for text in _pooled(own, crowded, canonical)]


def _pooled(own: Sequence[Document], crowded: int, canonical: Callable[[Document], str]) -> list[Text]:
    """In order. Copies go into one pool, so that they stay in one validation fold."""
    below = max(SHORT_WORDS, crowded)
    short = [document for document in own if document.words < below]
    are_messages = any(document.is_message or document.author is None for document in short)
    if len(short) < (2 if crowded or are_messages else MANY_MESSAGES):
        return [Text((document,)) for document in own]
    total = sum(document.words for document in short)
    wanted = min(max(_LEAST_POOL_WORDS, total / _ENOUGH_POOLS), _MOST_POOL_WORDS)
    # Two pools show how much the writer's own texts differ, which one cannot.
    size = max(crowded, total / max(1 + (total >= SHORT_WORDS), round(total / wanted)))
    groups = duplicate_groups(list(map(canonical, short)))
    pools: list[list[Document]] = [[]]
    words, previous = 0, 0
    for number in np.argsort(groups, kind="stable").tolist():
        if words >= size and (groups[number] != previous or words >= 2 * size):
            pools.append([])
            words = 0
        pools[-1].append(short[number])
        words, previous = words + short[number].words, groups[number]
    if words < size / 2 and len(pools) > 1:
        pools[-2:] = [pools[-2] + pools[-1]]
    place = {document.id: number for number, document in enumerate(own)}
    texts = [*map(tuple, pools), *((document,) for document in own if document.words >= below)]
    return [Text(text) for text in sorted(texts, key=lambda text: place[text[0].id])]

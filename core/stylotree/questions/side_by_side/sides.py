"""The writings that are set side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.evidence.content import Content
from stylotree.evidence.document import Document, sha256
from stylotree.features.concordance import Concordance
from stylotree.features.queries import Query, tokens_of
from stylotree.features.sentences import Quotation, Sentence, gaps_in
from stylotree.parsing.tree import Trees
from stylotree.questions.evidence import Cache
from stylotree.questions.texts import by_writer

_GOOD_SENTENCE_TOKENS, _SENTENCES_TRIED = 14, 60
# Every habit is looked for in all of it, while the analyst waits.
_MOST_OTHER_WRITERS, _MOST_OTHER_WORDS = 30, 400_000


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    whose: str
    """What follows "400 words", such as "by Madison"."""
    documents: Sequence[Document]
    concordance: Concordance
    content: Callable[[Document], Content]

    @cached_property
    def words(self) -> int:
        return sum(document.words for document in self.documents)

    def count(self, query: Query) -> int:
        return len(self.concordance.uses(query).text)

    def rate(self, count: int) -> float:
        return 1000 * count / max(1, self.words)

    def quotation(self, query: Query, use: int) -> Quotation:
        number, spans = (column[use] for column in self.concordance.uses(query))
        document, trees = self.documents[number], self.concordance.texts[number]
        tokens = tokens_of(trees, spans)
        gaps = gaps_in(trees, self.content(document))
        return Quotation(document, Sentence.around(trees, tokens, gaps, query.roles(tokens)))

    def clearest(self, query: Query) -> int:
        """The use whose sentence is easiest to take in, and whose parts lie close together."""

        def difficulty(trees: Trees, tokens: list[int]) -> int:
            length = len(trees.sentence_range(trees.sentence_of(tokens[0])))
            return abs(length - _GOOD_SENTENCE_TOKENS) + 3 * (max(tokens) - min(tokens))

        numbers, spans = (column[:_SENTENCES_TRIED] for column in self.concordance.uses(query))
        texts = [self.concordance.texts[number] for number in numbers]
        return int(np.argmin([difficulty(text, tokens_of(text, own)) for text, own in zip(texts, spans, strict=True)]))

    def writers_using(self, query: Query) -> int:
        return len({self._writer[self.documents[number].id] for number in np.unique(self.concordance.uses(query).text)})

    @cached_property
    def writers(self) -> int:
        return len(set(self._writer.values()))

    @cached_property
    def are_named(self) -> bool:
        """If not, some of its `writers` are texts that stand for one."""
        return all(document.author for document in self.documents)

    @cached_property
    def _writer(self) -> dict[int, int]:
        return {document.id: number for number, own in enumerate(by_writer(self.documents)) for document in own}


@dataclass(frozen=True, eq=False)
class Sides:
    questioned: Side
    known: Side
    rival: Side | None = None
    others: Side | None = None
    """Further writers, who show how common a habit is."""

    @property
    def counted(self) -> list[Side]:
        return [self.questioned, self.known, *filter(None, [self.rival])]

    @cached_property
    def basis(self) -> str:
        sides = filter(None, [self.questioned, self.known, self.rival, self.others])
        return sha256(str([(side.name, [document.text_hash for document in side.documents]) for side in sides]))


def concordance_of(cache: Cache, slot: str, documents: Sequence[Document], parser: str) -> Concordance:
    """Each `slot` remembers its latest."""
    hashes = [document.text_hash for document in documents]
    return cache.remembered(
        f"concordance of {slot}",
        sha256(str([parser, hashes])),
        lambda: Concordance([cache.trees(text_hash, parser) for text_hash in hashes]),
    )


def some_writers(documents: Sequence[Document]) -> list[Document]:
    """Whole writers, spread evenly, so that "never" is true of all that each has in the case."""
    writers, words = by_writer(documents), sum(document.words for document in documents)
    step = max(1, -(-len(writers) // _MOST_OTHER_WRITERS), -(-words // _MOST_OTHER_WORDS))
    return [document for own in writers[::step] for document in own]

"""Sentences to show, with the subtree of a feature marked."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.phrases import shortened
from stylotree.evidence.canonical import source_offsets
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document
from stylotree.features.counts import places_of
from stylotree.features.family import Family
from stylotree.features.layers import LONGEST_SHOWN_WORD, LabelledTrees
from stylotree.parsing.tree import Trees

_ELLIPSIS = " […] "


@dataclass(frozen=True)
class SentenceWord:
    text: str
    after: str
    """A space, nothing, or an ellipsis for text that was left out."""
    pos: str
    relation: str
    head: int
    marked: bool


@dataclass(frozen=True)
class Sentence:
    words: list[SentenceWord]
    marked_tokens: tuple[int, ...] = ()
    """As the whole text numbers them."""

    @classmethod
    def around(cls, trees: Trees, marked: Sequence[int], gaps: Container[int] = ()) -> "Sentence":
        """The sentence of those tokens, and the next if they run on into it."""
        first, last = (trees.sentence_of(token) for token in (min(marked), max(marked)))
        tokens = range(trees.sentence_range(first).start, trees.sentence_range(last).stop)
        return cls._of_tokens(trees, tokens, marked, gaps)

    @classmethod
    def of(cls, trees: Trees, number: int, gaps: Container[int]) -> "Sentence":
        return cls._of_tokens(trees, trees.sentence_range(number), (), gaps)

    @classmethod
    def _of_tokens(cls, trees: Trees, tokens: range, marked: Sequence[int], gaps: Container[int]) -> "Sentence":
        labels = trees.labels
        return cls(
            [
                SentenceWord(
                    shortened(labels[trees.word[token]], LONGEST_SHOWN_WORD),
                    _ELLIPSIS
                    if token in gaps and token + 1 in tokens
                    else " " * trees.text.startswith(" ", trees.end[token]),
                    labels[trees.pos[token]],
                    labels[trees.relation[token]],
                    int(trees.head[token] - tokens.start),
                    token in marked,
                )
                for token in tokens
            ],
            tuple(marked),
        )

    @property
    def text(self) -> str:
        return "".join(word.text + word.after for word in self.words).strip()

    def arcs(self) -> Iterator[tuple[int, int, str, bool]]:
        """As (head, dependent, relation, whether both ends are marked)."""
        for position, word in enumerate(self.words):
            if word.head != position:
                yield word.head, position, word.relation, word.marked and self.words[word.head].marked

    def around_marks(self, size: int) -> "Sentence":
        """At most about `size` words that hold all the marked ones. Arcs that leave them are dropped."""
        marked = [position for position, word in enumerate(self.words) if word.marked] or [0]
        spare = max(0, size - (marked[-1] - marked[0] + 1))
        stop = min(len(self.words), max(marked[-1] + 1 + spare // 2, size))
        first = max(0, min(marked[0], stop - size))
        return Sentence(
            [
                SentenceWord(
                    word.text,
                    word.after,
                    word.pos,
                    word.relation,
                    word.head - first if first <= word.head < stop else position,
                    word.marked,
                )
                for position, word in enumerate(self.words[first:stop])
            ]
        )


def gaps_in(trees: Trees, content: Content) -> set[int]:
    """The tokens after which text was left out."""
    starts = [start for start, _, _ in content.gaps()]
    return set((np.searchsorted(source_offsets(content.kept)[trees.start], starts) - 1).tolist()) if starts else set()


def sentences_with(trees: Trees, families: Sequence[Family], key: int, gaps: Container[int]) -> Iterator[Sentence]:
    """Each sentence that holds an sn-gram, once, with its first occurrence marked."""
    found = places_of(LabelledTrees(trees), families, [key])
    first: dict[int, list[int]] = {}
    for tokens in sorted(place.tolist() for _, places in found.values() for place in places):
        first.setdefault(trees.sentence_of(tokens[0]), tokens)
    return (Sentence.around(trees, tokens, gaps) for tokens in first.values())


@dataclass(frozen=True)
class Quotation:
    document: Document
    sentence: Sentence


@dataclass(frozen=True)
class Example:
    about: str
    quotations: list[Quotation]

"""The known texts as the model takes them: documents, with many short messages pooled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylotree.case.store import Case
from stylotree.evidence.document import Document, Role
from stylotree.evidence.overlap import duplicate_groups
from stylotree.parsing.tree import Trees

SHORT_WORDS, MANY_MESSAGES = 100, 20
_POOL_WORDS, _FEWEST_POOLS = 500, 9
_MAX_TEXTS = 12_000


@dataclass(frozen=True)
class KnownText:
    documents: tuple[Document, ...]

    @property
    def author(self) -> str:
        return str(self.documents[0].author)

    @property
    def name(self) -> str:
        first, *others = self.documents
        return f"{first.name} and {len(others):,} more, pooled" if others else first.name

    def trees(self, case: Case, parser: str) -> Trees:
        return Trees.joined([case.trees(document.text_hash, parser) for document in self.documents])


def known_texts(case: Case, role: Role = "known") -> list[KnownText]:
    documents = case.documents(role)
    # Fitting is quadratic in texts, so a case with very many pools longer ones too.
    crowded = 2 * sum(d.words for d in documents) // _MAX_TEXTS if len(documents) > _MAX_TEXTS else 0
    by_author = (list(own) for _, own in groupby(documents, key=lambda document: document.author))
    return [text for own in by_author for text in _pooled(case, own, crowded)]


def _pooled(case: Case, own: Sequence[Document], crowded: int) -> list[KnownText]:
    """In order. Copies go into one pool, so that they stay in one validation fold."""
    below = max(SHORT_WORDS, crowded)
    short = [document for document in own if document.words < below]
    if len(short) < (2 if crowded else MANY_MESSAGES):
        return [KnownText((document,)) for document in own]
    size = max(crowded, min(_POOL_WORDS, sum(document.words for document in short) // _FEWEST_POOLS))
    groups = duplicate_groups([case.content(document).canonical for document in short])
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
    return [KnownText(text) for text in sorted(texts, key=lambda text: place[text[0].id])]

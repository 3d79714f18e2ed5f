"""A case's known writers as accounts to search. Their portraits are stored in shards, so a change costs little."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.locations import shipped_engine
from stylotree.base.progress import Progress, silent
from stylotree.base.version import VERSION
from stylotree.base.workers import dismiss_workers
from stylotree.evidence.document import Document, sha256
from stylotree.evidence.intake import MIN_WORDS
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import embed, grouping_of
from stylotree.likelihood.weights import load_engine, model_digest
from stylotree.parsing.tree import Trees
from stylotree.questions.evidence import Evidence
from stylotree.questions.texts import spread_over
from stylotree.style.likeness import Likeness, Portraits
from stylotree.style.reading import Reading, read

_SHARDS, _WORDS_PER_SAVE = 1024, 300_000
# The sample is set against every account, so a larger collection has a smaller one.
_COMPARISONS, _FEWEST_SAMPLED, _MOST_SAMPLED = 3_000_000, 100, 500
Accounts = dict[str, list[Document]]


def accounts_of(evidence: Evidence) -> Accounts:
    """The texts that stand for each. The order is that of the shards, which is as good as a random one."""
    found: Accounts = {}
    for document in evidence.documents("known"):
        found.setdefault(str(document.author), []).append(document)
    usable = (name for name, own in found.items() if sum(document.words for document in own) >= MIN_WORDS)
    return {name: spread_over(found[name]) for name in sorted(usable, key=_shard_of)}


@dataclass(frozen=True, eq=False)
class Collection:
    evidence: Evidence
    accounts: Accounts
    engine: Engine
    method: Method
    parser: str

    @classmethod
    def of(cls, evidence: Evidence, progress: Progress = silent, also: Sequence[Document] = ()) -> "Collection":
        """Parses and portrays what is new, and `also` parses those texts. What is done stays, if it is stopped."""
        parser = evidence.settings.parser.load(progress)
        found = cls.again(evidence, parser.version)
        stale = evidence.cache.shards("portraits", Portraits).stale(found._bases)
        names = [name for name in found.accounts if _shard_of(name) in stale]
        evidence.parse([*(document for name in names for document in found.accounts[name]), *also], parser, progress)
        dismiss_workers()
        found._portray(names, progress)
        return found

    @classmethod
    def again(cls, evidence: Evidence, parser: str) -> "Collection":
        """Of one that is parsed."""
        engine, choice = load_engine(shipped_engine()), evidence.settings.parser
        method = engine.method(choice.language, choice.parser, DEFAULT, evidence.settings.kinds)
        return cls(evidence, accounts_of(evidence), engine, method, parser)

    @cached_property
    def names(self) -> list[str]:
        return list(self.accounts)

    @cached_property
    def portraits(self) -> Portraits:
        return Portraits.joined(self.evidence.cache.shards("portraits", Portraits).values(self._bases), len(self.names))

    @cached_property
    def sample(self) -> Ints:
        return np.arange(min(len(self.names), np.clip(_COMPARISONS // len(self.names), _FEWEST_SAMPLED, _MOST_SAMPLED)))

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.portraits, self.sample)

    def words(self, name: str) -> int:
        return sum(document.words for document in self.accounts[name])

    def texts(self, name: str) -> list[Trees]:
        return [self.evidence.trees(text, self.parser) for text in self.evidence.pooled(self.accounts[name])]

    def portrayed(self, readings: Sequence[Reading], sizes: Sequence[int]) -> Portraits:
        """A row for each so many of the texts."""
        grouping = grouping_of(readings, np.repeat(np.arange(len(sizes)), sizes))
        styles = embed(self.engine, self.method, readings)
        axes = self.engine.embeddings[self.method.language].genre_axes if styles else 0
        return Portraits.of(readings, grouping, styles, axes)

    @cached_property
    def _bases(self) -> dict[int, str]:
        software = f"{VERSION} {model_digest(shipped_engine())} {self.parser} {self.method.inputs}"
        return {
            shard: sha256(str([software, *([name, *(d.text_hash for d in self.accounts[name])] for name in names)]))
            for shard, names in groupby(self.names, _shard_of)
        }

    def _portray(self, names: Sequence[str], progress: Progress) -> None:
        stored, done = self.evidence.cache.shards("portraits", Portraits), 0
        for shards in self._batches(names):
            progress("Indexing the accounts", done / len(names))
            texts = [self.texts(name) for own in shards.values() for name in own]
            found = self.portrayed(read([text for own in texts for text in own]), list(map(len, texts)))
            ranges = pairwise(accumulate(map(len, shards.values()), initial=0))
            stored.update({n: found.rows(slice(*own)) for n, own in zip(shards, ranges, strict=True)}, self._bases)
            done += len(texts)

    def _batches(self, names: Sequence[str]) -> Iterator[dict[int, list[str]]]:
        shards = [(shard, list(own)) for shard, own in groupby(names, _shard_of)]
        batch = np.cumsum([sum(map(self.words, own)) for _, own in shards]) // _WORDS_PER_SAVE
        for _, members in groupby(zip(batch, shards, strict=True), lambda member: member[0]):
            yield dict(shard for _, shard in members)


def _shard_of(name: str) -> int:
    return zlib.crc32(name.encode()) % _SHARDS

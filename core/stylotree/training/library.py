"""Reading the pools' texts and scoring simulated cases, with each slow step done once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, islice

import numpy as np
from joblib import delayed

from stylotree.base.arrays import Floats, Ints, Keys
from stylotree.base.progress import Progress, silent
from stylotree.base.workers import worker_pool
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import sha256
from stylotree.features import presets
from stylotree.features.counts import Bag, family_of, keys_with_marks
from stylotree.features.passages import opening
from stylotree.features.sngrams import SnGrams
from stylotree.likelihood.context import Registers, Scores
from stylotree.likelihood.panel import grouping_of
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.scores import scored_among_themselves, scored_once
from stylotree.style.embedding import COUNTED, ENCODED, Embedding
from stylotree.style.encoder import WINDOW_WORDS
from stylotree.style.reading import Reading, read
from stylotree.style.similarity import Grouping, Similarities, products
from stylotree.training.accidents import accident
from stylotree.training.embedding_fit import Genre
from stylotree.training.pool_files import parser_for
from stylotree.training.pools import Pool
from stylotree.training.simulation import Case, Excerpt, Text
from stylotree.training.store import Store

_NEEDS_NO_PARSER = np.array([one != presets.TAGS and not isinstance(one, SnGrams) for one in presets.FAMILIES])
_CASES_PER_SAVE = 100
_USUAL_WORDS = 450
# The embedding takes out most of what a new source of a known genre adds.
_SHARE_OF_OFFSET_IF_KNOWN = 0.4


@dataclass(eq=False)
class Library:
    pools: dict[str, Pool]
    store: Store
    encoder: str
    progress: Progress = silent
    _readings: dict[Excerpt, Reading] = field(default_factory=dict)
    _digests: dict[Excerpt, str] = field(default_factory=dict)
    _with_marks: dict[tuple[str, int], Keys] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """Of all that it holds."""
        pools = [
            [one.fold, one.encoded_writers, one.title, *(own[0].labels for own in one.writers)]
            for one in self.pools.values()
        ]
        texts = "\n".join(text.text for pool in self.pools.values() for own in pool.writers for text in own)
        return sha256(f"{self.encoder} {pools} {texts}")

    def readings(self, excerpts: Sequence[Excerpt]) -> list[Reading]:
        """The excerpts are in one language."""
        new = [one for one in dict.fromkeys(excerpts) if one not in self._readings]
        texts = [self.trees(one) for one in new]
        if changed := {n: fold(accident(one.accident)(texts[n].text)) for n, one in enumerate(new) if one.accident}:
            parser = parser_for(self.pools[new[0].pool].language)
            for number, trees in zip(changed, self.store.parse(list(changed.values()), parser, silent), strict=True):
                texts[number] = trees
        self._digests.update(zip(new, (sha256(text.text) for text in texts), strict=True))
        for wanted in (False, True):
            chosen = [self._is_encoded(one) == wanted for one in new]
            encoder = self.store.encoder(self.encoder, self.progress) if wanted and any(chosen) else None
            found = read(list(compress(texts, chosen)), encoder)
            self._readings.update(zip(compress(new, chosen), found, strict=True))
        return [self._readings[one] for one in excerpts]

    def genre(self, pool: Pool, without_fold: int | None = None) -> Genre:
        writers = [n for n in range(len(pool.writers)) if pool.fold_of(n) != without_fold]
        wanted = [[Excerpt(pool.name, writer, n) for n in range(len(pool.writers[writer]))] for writer in writers]
        found = iter(self.readings([one for own in wanted for one in own]))
        with_marks = [self._marked(pool, own) for own in sorted(set(map(pool.fold_of, writers)))]
        readings = [list(islice(found, len(own))) for own in wanted]
        return Genre(pool.name, pool.title, readings, np.unique(np.concatenate(with_marks)))

    def scores(self, cases: Sequence[Case], embedding: Embedding) -> Iterator[Scores]:
        """What a case's own steps would measure. The cases share their texts, which are compared only once."""
        excerpts = list(dict.fromkeys(one for case in cases for one in case.excerpts))
        compared = _Compared.of(excerpts, self.readings(excerpts), embedding)
        for case, of_the_case in zip(cases, self._classifier_scores(cases), strict=True):
            yield compared.scores(case, of_the_case)

    def trees(self, excerpt: Excerpt) -> Trees:
        """Without its accident."""
        text = self.pools[excerpt.pool].writers[excerpt.writer][excerpt.text]
        return opening(text, excerpt.words) if excerpt.words else text

    def _marked(self, pool: Pool, number: int) -> Keys:
        """The wording that holds punctuation, from that fold's writers alone."""
        if (pool.name, number) not in self._with_marks:
            sample = [text for writer in pool.writers_in(number) for text in pool.writers[writer][:2]]
            wording = presets.SINGLE_WORDS, presets.WORD_PAIRS
            self._with_marks[pool.name, number] = keys_with_marks(sample, presets.FAMILIES, wording)
        return self._with_marks[pool.name, number]

    def _is_encoded(self, excerpt: Excerpt) -> bool:
        is_short = excerpt.accident is None or excerpt.words == WINDOW_WORDS
        return is_short and excerpt.text in self.pools[excerpt.pool].encoded_texts(excerpt.writer)

    def _classifier_scores(self, cases: Sequence[Case]) -> list[Similarities | None]:
        shelf = self.store.shelf("classifier", Similarities)
        keys = [self._key(case) if len(case.writers) > 1 + bool(case.anonymous) else None for case in cases]
        found = {key: shelf.get(key) for key in keys if key}
        waiting = list({key: case for key, case in zip(keys, cases, strict=True) if key and not found[key]}.items())
        for first in range(0, len(waiting), _CASES_PER_SAVE):
            batch = dict(waiting[first : first + _CASES_PER_SAVE])
            done = worker_pool(-1, max_nbytes=None)(delayed(_classify)(*self._bags(case)) for case in batch.values())
            shelf.update(new := dict(zip(batch, done, strict=True)))
            found |= new
        return [found[key] if key else None for key in keys]

    def _key(self, case: Case) -> str:
        def digests(texts: Iterable[Text]) -> list[list[str]]:
            return [[self._digests[one] for one in text] for text in texts]

        return sha256(str([case.has_parser, case.anonymous, *map(digests, [*case.writers, case.questioned])]))

    def _bags(self, case: Case) -> tuple[list[list[Bag]], list[str], list[list[Bag]], int]:
        def bags(text: Text) -> list[Bag]:
            own = [bag for one in text for bag in self._readings[one].bags]
            return own if case.has_parser else list(map(_unparsed, own))

        authors = [str(number) for number, own in enumerate(case.writers) for _ in own]
        return (
            [bags(text) for own in case.writers for text in own],
            authors,
            list(map(bags, case.questioned)),
            case.anonymous,
        )


def _unparsed(bag: Bag) -> Bag:
    kept = _NEEDS_NO_PARSER[family_of(bag.keys)]
    return replace(bag, keys=bag.keys[kept], counts=bag.counts[kept])


def _classify(known: list[list[Bag]], authors: list[str], questioned: list[list[Bag]], anonymous: int) -> Similarities:
    corpus = Corpus.of_bags(known, authors)
    if anonymous:
        return scored_among_themselves(corpus, len(corpus.authors) - anonymous)
    text = np.repeat(np.arange(len(questioned)), [len(own) for own in questioned])
    rows = corpus.counts_of([bag for own in questioned for bag in own]), np.arange(len(text))
    return scored_once(corpus, np.arange(len(corpus.passage_text)), [rows], text, [None])[0]


@dataclass(frozen=True, eq=False)
class _Compared:
    """Every two passages of some excerpts, in the embedding."""

    embedding: Embedding
    rows: dict[Excerpt, range]
    families: tuple[str, ...]
    products: Floats
    register: Floats
    words: Ints

    @classmethod
    def of(cls, excerpts: Sequence[Excerpt], readings: Sequence[Reading], embedding: Embedding) -> "_Compared":
        styles, grouping = embedding.embed(readings, (*COUNTED, *ENCODED)), grouping_of(readings)
        starts = np.searchsorted(grouping.text, np.arange(len(excerpts) + 1)).tolist()
        rows = {one: range(starts[n], starts[n + 1]) for n, one in enumerate(excerpts)}
        found = products(styles.vectors, styles.vectors, styles.parts)
        return cls(embedding, rows, tuple(styles.parts), found, styles.register, grouping.words)

    def scores(self, case: Case, of_the_case: Similarities | None) -> Scores:
        groups = [*case.writers, *([text] for text in case.questioned)]
        texts = [(group, text) for group, own in enumerate(groups) for text in own]
        found = [(row, n, group) for n, (group, text) in enumerate(texts) for one in text for row in self.rows[one]]
        rows, text, group = np.array(found).T
        grouping, passages = Grouping(self.words[rows], text, group), self._products(case, rows)
        shares = (group == np.arange(len(groups))[:, None]) * grouping.weights
        means, writers, is_apart = shares @ passages @ shares.T, len(case.writers), text[:, None] != text
        own = np.vecdot(shares @ (passages * is_apart), shares) / np.vecdot(shares @ is_apart, shares).clip(min=1e-4)
        squares = np.diagonal(means, axis1=1, axis2=2)
        blocks = means[:, writers:, :writers], means[:, :writers, :writers], squares[:, writers:], own[:, :writers]
        similarities = Similarities.joined([Similarities(self.families, *blocks), *filter(None, [of_the_case])])
        register, populations = shares @ self.register[rows], self.embedding.populations
        wrong = None if case.wrong_population is None else populations[case.wrong_population % len(populations)].name
        population = self.embedding.population(wrong, register[: case.candidates].mean(axis=0))
        return Scores(
            similarities,
            grouping.sizes[writers:],
            grouping.sizes[:writers],
            case.candidates,
            Registers(register[writers:], register[:writers], population, self.embedding.genre_axes),
            np.arange(writers - case.anonymous, writers) if case.anonymous else None,
            case.anonymous,
        )

    def _products(self, case: Case, rows: Ints) -> Floats:
        found = self.products[:, rows[:, None], rows]
        if not case.has_encoder:
            found[np.isin(self.families, ENCODED)] = 0
        if case.offset:
            is_known = any(population.name == case.pool for population in self.embedding.populations)
            offset = case.offset * (_SHARE_OF_OFFSET_IF_KNOWN if is_known else 1)
            # As if all the texts shared a direction, which shows more clearly in the longer ones.
            spread = np.array([own[own != 0].std() if own.any() else 0 for own in np.triu(found, 1)], np.float32)
            shares = np.sqrt(self.words[rows] / _USUAL_WORDS) * (np.diagonal(found, axis1=1, axis2=2) > 0)
            found += (offset * spread[:, None, None] * shares[:, None] * shares[..., None]).astype(np.float32)
        return found

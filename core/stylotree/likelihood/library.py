"""Reading the pools' texts and scoring simulated cases, with each slow step done once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Protocol

import numpy as np
from joblib import delayed

from stylotree.base.progress import Progress, silent
from stylotree.base.workers import worker_pool
from stylotree.evidence.canonical import fold
from stylotree.evidence.document import sha256
from stylotree.features.counts import Bag, family_of
from stylotree.features.passages import opening
from stylotree.features.presets import FAMILIES, TAGS
from stylotree.features.sngrams import SnGrams
from stylotree.likelihood.accidents import accident
from stylotree.likelihood.context import Scores
from stylotree.likelihood.pools import Pool
from stylotree.likelihood.simulation import Case, Excerpt, Text, Writers
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.scores import CaseScorer
from stylotree.style.embedding import Embedding, Styles, spaces_for
from stylotree.style.embedding_fit import Genre
from stylotree.style.encoder import Encoder
from stylotree.style.reading import Reading, read
from stylotree.style.similarity import Grouping, Similarities

_NEEDS_NO_PARSER = np.array([family != TAGS and not isinstance(family, SnGrams) for family in FAMILIES])
_CASES_PER_SAVE = 100


class Shelf(Protocol):
    """Keeps simulated cases' classifier scores, so that a fit resumes."""

    def get(self, key: str) -> Similarities | None: ...

    def update(self, scores: dict[str, Similarities], /) -> None: ...


@dataclass(eq=False)
class Library:
    pools: dict[str, Pool]
    parse: Callable[[Sequence[str]], Iterable[Trees]]
    encoder: Encoder
    shelf: Shelf
    progress: Progress = silent
    _readings: dict[Excerpt, Reading] = field(default_factory=dict)
    _digests: dict[Excerpt, str] = field(default_factory=dict)
    _genres: dict[Writers, Genre] = field(default_factory=dict)

    def readings(self, excerpts: Sequence[Excerpt]) -> list[Reading]:
        new = [one for one in dict.fromkeys(excerpts) if one not in self._readings]
        texts = [self._trees(one) for one in new]
        changed = {n: fold(accident(one.accident)(texts[n].text)) for n, one in enumerate(new) if one.accident}
        for number, trees in zip(changed, self.parse(list(changed.values())) if changed else (), strict=True):
            texts[number] = trees
        self._readings.update(zip(new, read(texts, self.encoder, self.progress), strict=True))
        self._digests.update(zip(new, (sha256(text.text) for text in texts), strict=True))
        return [self._readings[one] for one in excerpts]

    def genre(self, writers: Writers) -> Genre:
        if writers not in self._genres:
            wanted = [[Excerpt(writers.pool, w, n) for n in range(len(own))] for w, own in writers.texts.items()]
            found = iter(self.readings([one for own in wanted for one in own]))
            by_writer = [list(islice(found, len(own))) for own in wanted]
            title = self.pools[writers.pool].title
            self._genres[writers] = Genre(writers.pool, title, by_writer, list(writers.texts.values()))
        return self._genres[writers]

    def scores(self, cases: Sequence[Case], embedding: Embedding) -> Iterator[Scores]:
        excerpts = list(dict.fromkeys(one for case in cases for one in case.excerpts))
        wanted = {space for case in cases for space in spaces_for(case.space, case.has_encoder)}
        styles = embedding.embed(self.readings(excerpts), [space for space in embedding.spaces if space in wanted])
        starts = np.searchsorted(styles.text, np.arange(len(excerpts) + 1)).tolist()
        rows = {one: range(starts[n], starts[n + 1]) for n, one in enumerate(excerpts)}
        for case, of_the_case in zip(cases, self._classifier_scores(cases), strict=True):
            yield _scores(case, embedding, styles, rows, of_the_case)

    def _classifier_scores(self, cases: Sequence[Case]) -> list[Similarities | None]:
        keys = [self._key(case) if len(case.writers) > 1 else None for case in cases]
        found = {key: self.shelf.get(key) for key in keys if key}
        waiting = list({key: case for key, case in zip(keys, cases, strict=True) if key and not found[key]}.items())
        for first in range(0, len(waiting), _CASES_PER_SAVE):
            self.progress("Fitting the simulated cases' classifiers", first / len(waiting))
            batch = dict(waiting[first : first + _CASES_PER_SAVE])
            done = worker_pool(-1, max_nbytes=None)(delayed(_classify)(*self._bags(case)) for case in batch.values())
            self.shelf.update(new := dict(zip(batch, done, strict=True)))
            found |= new
        return [found[key] if key else None for key in keys]

    def _key(self, case: Case) -> str:
        def digests(texts: Iterable[Text]) -> list[list[str]]:
            return [[self._digests[one] for one in text] for text in texts]

        sides = [*map(digests, case.writers), digests(one.text for one in case.questioned)]
        return sha256(str([FAMILIES, case.preset, case.has_parser, sides]))

    def _bags(self, case: Case) -> tuple[list[list[Bag]], list[str], list[list[Bag]], str]:
        def bags(text: Text) -> list[Bag]:
            own = [bag for one in text for bag in self._readings[one].bags]
            return own if case.has_parser else list(map(_unparsed, own))

        authors = [str(number) for number, own in enumerate(case.writers) for _ in own]
        known = [bags(text) for own in case.writers for text in own]
        return known, authors, [bags(one.text) for one in case.questioned], case.preset

    def _trees(self, excerpt: Excerpt) -> Trees:
        text = self.pools[excerpt.pool].writers[excerpt.writer][excerpt.text]
        return opening(text, excerpt.words) if excerpt.words else text


def _unparsed(bag: Bag) -> Bag:
    kept = _NEEDS_NO_PARSER[family_of(bag.keys)]
    return replace(bag, keys=bag.keys[kept], counts=bag.counts[kept])


def _classify(known: list[list[Bag]], authors: list[str], questioned: list[list[Bag]], preset: str) -> Similarities:
    corpus = Corpus.of_bags(known, authors)
    text = np.repeat(np.arange(len(questioned)), [len(own) for own in questioned])
    return CaseScorer.fit(corpus, preset).measure(corpus.counts_of([bag for own in questioned for bag in own]), text)[0]


def _scores(
    case: Case, embedding: Embedding, styles: Styles, rows: dict[Excerpt, range], of_the_case: Similarities | None
) -> Scores:
    spaces = spaces_for(case.space, case.has_encoder)

    def side(groups: Sequence[Sequence[Text]]) -> tuple[Styles, Grouping]:
        texts = [(group, text) for group, own in enumerate(groups) for text in own]
        found = [(row, n, group) for n, (group, text) in enumerate(texts) for one in text for row in rows[one]]
        chosen, text, group = np.array(found).T
        return styles.rows(chosen, spaces), Grouping(styles.words[chosen], text, group)

    (known, writers), (questioned, texts) = side(case.writers), side([[one.text] for one in case.questioned])
    style = None
    if case.space:
        of_writers, populations = embedding.profiles(known, writers), embedding.populations
        population = embedding.nearest_population(of_writers.register[: case.candidates])
        if case.wrong_population is not None:
            population = populations[case.wrong_population % len(populations)]
        style = embedding.compare(embedding.profiles(questioned, texts), of_writers, population)
    return Scores.of(style, of_the_case, texts.sizes, writers.sizes, case.candidates)

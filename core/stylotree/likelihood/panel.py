"""A case's writers as the engine knows them. Reference writers are on it like the candidates, and get no ratio."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.phrases import counted, listed
from stylotree.base.progress import Progress, silent
from stylotree.features.passages import passages
from stylotree.likelihood.context import Registers, Scores
from stylotree.likelihood.engine import Engine, Ratios, stated_difference
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.method import Method
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.corpus import Corpus, Counts
from stylotree.style.classifier.scores import CaseScorer, scored_among_themselves
from stylotree.style.embedding import Population, Styles
from stylotree.style.encoder import Encoder
from stylotree.style.reading import PASSAGE_WORDS, Reading, read
from stylotree.style.similarity import Grouping, Parts, Profiles, Similarities

Writing = Sequence[tuple[str | None, Trees]]
"""Texts, each with its author's name. An author's texts follow each other. A text with none stands for a writer."""


@dataclass(frozen=True, eq=False)
class Embedded:
    """Some writers or texts in the embedding, with a row for each."""

    profiles: Profiles
    parts: Parts
    register: Floats

    @classmethod
    def of(cls, styles: Styles, grouping: Grouping) -> "Embedded":
        return cls(Profiles.of(styles.vectors, grouping, styles.parts), styles.parts, grouping.means(styles.register))

    def rows(self, chosen: slice) -> "Embedded":
        profiles = Profiles(self.profiles.means[chosen], self.profiles.self_similarity[:, chosen])
        return Embedded(profiles, self.parts, self.register[chosen])


@dataclass(frozen=True, eq=False)
class Side:
    """The writers of a comparison, or its questioned texts."""

    sizes: Ints
    embedded: Embedded | None

    @classmethod
    def of(cls, styles: Styles | None, grouping: Grouping) -> "Side":
        return cls(grouping.sizes, Embedded.of(styles, grouping) if styles else None)

    def rows(self, chosen: slice) -> "Side":
        return Side(self.sizes[chosen], self.embedded.rows(chosen) if self.embedded else None)

    def followed_by(self, more: "Side") -> "Side":
        sizes, one, other = np.vstack([self.sizes, more.sizes]), self.embedded, more.embedded
        if not (one and other):
            return Side(sizes, None)
        means = np.vstack([one.profiles.means, other.profiles.means])
        profiles = Profiles(means, np.hstack([one.profiles.self_similarity, other.profiles.self_similarity]))
        return Side(sizes, Embedded(profiles, one.parts, np.vstack([one.register, other.register])))


@dataclass(frozen=True, eq=False)
class Known:
    """The known and reference texts, read."""

    names: list[str]
    candidates: int
    texts: list[Trees]
    grouping: Grouping
    styles: Styles | None
    corpus: Corpus | None
    """None for a lone writer."""

    @classmethod
    def of(
        cls,
        engine: Engine,
        method: Method,
        known: Writing,
        others: Writing,
        readings: Sequence[Reading],
        progress: Progress = silent,
    ) -> "Known":
        """`readings` are of the `known` texts and then of the `others`."""
        # What stands in front keeps another writer's name from ever being a candidate's.
        authors = [f"\n{n}" if author is None else author for n, (author, _) in enumerate(known)]
        candidates = len(set(authors))
        authors += [f"\t{n}" if author is None else f" {author}" for n, (author, _) in enumerate(others)]
        texts, number = [text for _, text in [*known, *others]], {a: n for n, a in enumerate(dict.fromkeys(authors))}
        grouping = grouping_of(readings, np.array([number[author] for author in authors]))
        corpus = Corpus.build(texts, authors, progress, readings) if len(number) > 1 else None
        return cls(list(number), candidates, texts, grouping, embed(engine, method, readings), corpus)

    def among_themselves(self, engine: Engine, method: Method, anonymous: int) -> Scores:
        """So many of the last writers are single texts. Each is set against all the rest."""
        writers, first, of_the_case = Side.of(self.styles, self.grouping), len(self.names) - anonymous, None
        if self.corpus and len(self.names) > 2:
            of_the_case = scored_among_themselves(self.corpus, first)
        scores = compare(engine, method, writers.rows(slice(first, None)), writers, self.candidates, of_the_case)
        return replace(scores, absent=np.arange(first, len(self.names)), anonymous=anonymous)


@dataclass(frozen=True)
class Alternative:
    """Who "another writer of this kind" is."""

    population: str | None
    title: str | None
    writers: int
    is_chosen: bool
    """By the analyst."""
    other_candidates: int
    reference_writers: int
    is_typical: bool = True
    """Whether the known writing is like the population's own."""
    kinds_differ: bool = False
    """For most of the questioned texts."""
    questioned_population: str | None = None
    reference_texts: int = 0
    """Those with no author, after short ones are pooled."""

    @classmethod
    def of(
        cls, engine: Engine, method: Method, registers: Floats | None, sizes: Ints, reference: int, unnamed: int = 0
    ) -> "Alternative":
        """`registers` and `sizes` are the candidates'. Of the `reference`, so many are texts with no author."""
        others = len(sizes) - 1, reference - unnamed
        if registers is None:
            return cls(None, None, 0, False, *others, reference_texts=unnamed)
        found, is_chosen = population_for(engine, method, registers), bool(method.kinds.of_the_known)
        is_typical = engine.is_typical(found, registers, sizes)
        return cls(found.name, found.title, found.writers, is_chosen, *others, is_typical, reference_texts=unnamed)

    def assuming(self, kinds: Sequence[Kinds]) -> "Alternative":
        differ = 2 * sum(one.differ for one in kinds) > len(kinds)
        names = [one.questioned_population for one in kinds if one.differ == differ]
        return replace(self, kinds_differ=differ, questioned_population=max(names, key=names.count, default=None))

    @property
    def reference(self) -> list[str]:
        """Its parts, in words."""
        parts = [counted(self.reference_writers, "reference writer")] if self.reference_writers else []
        if self.reference_texts:
            parts.append(f"{counted(self.reference_texts, 'sample')} of reference text with no named author")
        return parts

    @property
    def summary(self) -> str:
        how = "the analyst's choice" if self.is_chosen else "the closest kind that the model has"
        if not self.is_typical:
            how += ", though the known writing is not typical of it"
        sources = [counted(self.other_candidates, "other candidate")] if self.other_candidates else []
        sources += self.reference
        if self.title:
            sources.append(f"{self.writers:,} writers of {self.title} ({how})")
        return f"The other possible writers are represented by {listed(sources)}."


@dataclass(frozen=True, eq=False)
class Panel:
    method: Method
    names: list[str]
    candidates: int
    writers: Side
    scorer: CaseScorer | None

    @classmethod
    def fit(cls, method: Method, known: Known) -> "Panel":
        scorer = CaseScorer.fit(known.corpus) if known.corpus else None
        return cls(method, known.names, known.candidates, Side.of(known.styles, known.grouping), scorer)

    def measure(self, engine: Engine, texts: Sequence[Trees], readings: Sequence[Reading]) -> tuple[Scores, Side]:
        """Texts are measured together for speed, and none has any effect on another."""
        questioned = Side.of(embed(engine, self.method, readings), grouping_of(readings))
        of_the_case = (
            self.scorer.measure(*counts_of(self.scorer.model.corpus, texts, readings)) if self.scorer else None
        )
        return compare(engine, self.method, questioned, self.writers, self.candidates, of_the_case), questioned

    def ratios(self, engine: Engine, texts: Sequence[Trees], encoder: Encoder | None = None) -> Ratios:
        return engine.ratios(self.measure(engine, texts, read(texts, encoder))[0], self.method)

    def alternative(self, engine: Engine) -> Alternative:
        own, embedded = slice(self.candidates), self.writers.embedded
        registers, reference = embedded.register[own] if embedded else None, len(self.names) - self.candidates
        unnamed = sum(name.startswith("\t") for name in self.names[self.candidates :])
        return Alternative.of(engine, self.method, registers, self.writers.sizes[own], reference, unnamed)


def grouping_of(readings: Sequence[Reading], writer: Ints | None = None) -> Grouping:
    text = np.repeat(np.arange(len(readings)), [len(reading.bags) for reading in readings])
    return Grouping.of(np.array([bag.words for reading in readings for bag in reading.bags]), text, writer)


def embed(engine: Engine, method: Method, readings: Sequence[Reading]) -> Styles | None:
    return engine.embeddings[method.language].embed(readings, method.families) if method.has_embedding else None


def compare(
    engine: Engine, method: Method, questioned: Side, writers: Side, candidates: int, of_the_case: Similarities | None
) -> Scores:
    """With no family at all, as for a lone pair in a language that has no embedding, every ratio is 1."""
    parts, registers = [of_the_case] if of_the_case else [], None
    if (texts := questioned.embedded) and (known := writers.embedded):
        # The texts may lack the encoder's families, which come last.
        profiles = replace(known.profiles, self_similarity=known.profiles.self_similarity[: len(texts.parts)])
        parts.insert(0, Similarities.of(texts.profiles.means, profiles, texts.parts))
        population = population_for(engine, method, known.register[:candidates])
        registers = Registers(texts.register, known.register, population, engine.embeddings[method.language].genre_axes)
    found = Similarities.joined(parts) if parts else Similarities.none(len(questioned.sizes), len(writers.sizes))
    return Scores(found, questioned.sizes, writers.sizes, candidates, registers)


def population_for(engine: Engine, method: Method, candidates: Floats) -> Population:
    """From the candidates' registers. The questioned text has no say, so it cannot pick its rivals."""
    return engine.embeddings[method.language].population(method.kinds.of_the_known, candidates.mean(axis=0))


def kinds_of(engine: Engine, method: Method, scores: Scores, ratios: Ratios, text: int) -> Kinds:
    differ, is_stated = (
        bool(ratios.chance_of_different_kinds[text] > 0.5),
        stated_difference(scores, method) is not None,
    )
    if scores.registers is None:
        return Kinds(differ, is_stated)
    known = questioned = scores.registers.population
    if differ:
        embedding = engine.embeddings[method.language]
        questioned = embedding.population(method.kinds.questioned_population, scores.registers.questioned[text])
    is_familiar = ratios.scope == known.name or bool(method.kinds.of_the_known)
    return Kinds(differ, is_stated, known.title, questioned.title, questioned.name, is_familiar)


def counts_of(corpus: Corpus, texts: Sequence[Trees], readings: Sequence[Reading]) -> tuple[Counts, Ints]:
    """In passages of the corpus's length, with each one's text."""
    if corpus.passage_words == PASSAGE_WORDS:
        return corpus.counts_of([bag for reading in readings for bag in reading.bags]), grouping_of(readings).text
    cut = [passages(text, corpus.passage_words) for text in texts]
    return corpus.count(one for own in cut for one in own), np.repeat(np.arange(len(cut)), [len(own) for own in cut])

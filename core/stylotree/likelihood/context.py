"""What the calibration is told of a text and a writer: their similarities, and the other texts at hand.

Other candidates, reference writers, a set's other texts and the population all say the same thing: how alike different
people's writing is here, and how alike one person's. What a case lacks is 0, and the conditions say so.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.features.presets import MASKED
from stylotree.likelihood.method import FAMILIES, OF_THE_CASE
from stylotree.style.classifier.scores import CLASSIFIERS, DELTAS
from stylotree.style.embedding import Population
from stylotree.style.similarity import Similarities

# A standard deviation of fewer values is mostly noise.
_OTHERS_FOR_A_DEVIATION = 4
_RIDGE = 0.3
# Two texts of one kind lie about 2 apart in register, by the mean square, and most kinds lie ten times as far.
_KINDRED_WITHIN = 3


@dataclass(frozen=True, eq=False)
class Registers:
    questioned: Floats
    writers: Floats
    population: Population
    genre_axes: int

    @cached_property
    def kinship(self) -> list[Floats]:
        """Of each text, and of each writer, to each writer and then to nobody: near 1 within a kind of writing."""
        gaps = (cdist(side, self.writers, "sqeuclidean") / side.shape[1] for side in (self.questioned, self.writers))
        return [np.pad(np.exp(-own / _KINDRED_WITHIN), ((0, 0), (0, 1))) for own in gaps]


@dataclass(frozen=True, eq=False)
class Scores:
    """All that was measured of some questioned texts against a case's writers. The candidates come first."""

    similarities: Similarities
    questioned_sizes: Ints
    writer_sizes: Ints
    """Words, passages and texts."""
    candidates: int
    registers: Registers | None
    absent: Ints | None = None
    """For each text, a writer who is taken out of the case. So validation makes an outsider of a text's author."""
    anonymous: int = 0
    """So many of the last writers are the questioned texts themselves, each absent from its own comparisons."""

    @cached_property
    def gone(self) -> Ints:
        """`absent`, or else one past the last writer."""
        return np.full(len(self.questioned_sizes), len(self.writer_sizes)) if self.absent is None else self.absent

    @property
    def others(self) -> int:
        return len(self.writer_sizes) - 1 - (self.absent is not None)

    @property
    def named(self) -> int:
        """How many writers are not `anonymous`."""
        return len(self.writer_sizes) - self.anonymous

    @cached_property
    def peers(self) -> dict[int, "Scores"]:
        """Those among whom a writer's lead is taken, by the first of them.

        In a class the answers are apart from the earlier work, since their task makes them all alike.
        """
        if not (self.named and self.anonymous):
            return {0: self}

        def only(writers: slice, absent: Ints | None) -> Scores:
            found, sizes = self.similarities.among(writers), self.writer_sizes[writers]
            return replace(self, similarities=found, writer_sizes=sizes, absent=absent)

        return {0: only(slice(self.named), None), self.named: only(slice(self.named, None), self.gone - self.named)}

    def classified(self, preset: str) -> Floats:
        """The case's classifier's scores, with a row per text and a column per candidate."""
        found = self.similarities
        return np.asarray(found.to_writers[found.families.index(CLASSIFIERS[preset]), :, : self.candidates])

    @cached_property
    def to_all_others(self) -> Floats:
        """Each writer's similarities to the others, added up."""
        return np.asarray(self.similarities.between_writers.sum(axis=2) - self.similarities.writer_squares)

    @cached_property
    def regression(self) -> tuple[Floats, Floats, Floats]:
        """Of each text on all the writers, by ridge: the inverse, the coefficients and the variance explained.

        The first two end with a writer who is like nobody, and who stands for "nobody is absent".
        """
        found = self.similarities
        texts, writers = (np.sqrt(own.clip(min=1e-12)) for own in (found.questioned_squares, found.writer_squares))
        cosines = np.pad(found.between_writers / writers[:, None] / writers[..., None], ((0, 0), (0, 1), (0, 1)))
        diagonal = np.arange(cosines.shape[1])
        cosines[:, diagonal, diagonal] = 1 + _RIDGE
        inverse = np.linalg.inv(cosines)
        to_writers = np.pad(found.to_writers / writers[:, None] / texts[..., None], ((0, 0), (0, 0), (0, 1)))
        coefficients = to_writers @ inverse
        return inverse, coefficients, np.vecdot(coefficients, to_writers)


@dataclass(frozen=True, eq=False)
class Inputs:
    """A row for each pair of a text and a writer."""

    present: Floats
    """1 for each of `FAMILIES` that applies."""
    terms: dict[str, Floats]
    """Similarities, each with a column for each family."""
    conditions: dict[str, Floats]
    """Lengths, numbers and distances in register: what decides how far the similarities can be trusted."""


def applying(scores: Scores, families: Collection[str], text: Ints, writer: Ints) -> Flags:
    """A row for each family that was measured. Whatever is fitted to the case needs someone to tell the writer from."""
    found = scores.similarities
    is_used = np.array(
        [name in families and (scores.others > 0 or name not in OF_THE_CASE) for name in found.families], bool
    )
    return np.asarray(
        is_used[:, None] & (found.questioned_squares[:, text] > 0) & (found.writer_squares[:, writer] > 0)
    )


def inputs_for(scores: Scores, families: Collection[str], text: Ints, writer: Ints) -> Inputs:
    applies, columns = applying(scores, families, text, writer), list(map(FAMILIES.index, scores.similarities.families))

    def by_family(values: Floats, chosen: Flags | slice = slice(None)) -> Floats:
        rows = np.zeros((len(FAMILIES), len(text)), np.float32)
        rows[np.ix_(np.array(columns, int), np.arange(len(text))[chosen])] = values * applies[:, chosen]
        return rows.T

    terms = {"partial": by_family(_partial(scores, text, writer))}
    for first, peers in scores.peers.items():
        if (is_peer := (writer >= first) & (writer < first + len(peers.writer_sizes))).any():
            for name, values in _terms(peers, text[is_peer], writer[is_peer] - first).items():
                terms[name] = terms.get(name, 0) + by_family(values, is_peer)
    conditions = _sizes(scores, text, writer) | _registers(scores, text, writer)
    # These show other writers who are irrelevant, in any language.
    for name in ("text against writer", "writer against others", "others' consistency", "consistency"):
        conditions[f"Delta's {name}"] = np.arcsinh(20 * terms[name][:, FAMILIES.index(DELTAS[MASKED])])
    filled = {name: np.full(len(text), values, np.float32) for name, values in conditions.items()}
    return Inputs(by_family(np.ones(applies.shape)), terms, filled)


def _terms(scores: Scores, text: Ints, writer: Ints) -> dict[str, Floats]:
    """Most are differences, in which what a genre adds to every similarity cancels."""
    found, absent = scores.similarities, scores.gone[text]
    own, (standardised, closest, to_text) = found.to_writers[:, text, writer], _text_to_others(scores, text, writer)
    to_writer, to_each_other = _among_writers(scores, writer, absent)
    has_two = scores.writer_sizes[:, 2] > 1
    with_two = _sum_over_others(has_two, writer, absent)
    others_self = _sum_over_others(found.self_similarity.T, writer, absent).T / with_two.clip(min=1)
    population = scores.registers.population if scores.registers else None
    one_writer, two_writers = (
        np.array([usual.get(name, 0) for name in found.families], np.float32)[:, None]
        for usual in ((population.one_writer, population.two_writers) if population else ({}, {}))
    )
    return {
        "similarity": own,
        "lead": own - to_text,
        "centred": own - to_text - to_writer + to_each_other,
        "standardised lead": standardised,
        "shortfall": np.minimum(own - closest, 0) * (scores.others > 0),
        "closest other": closest - to_text,
        "text against writer": to_text - to_writer,
        "writer against others": to_writer - to_each_other,
        "among others": to_each_other,
        "others' consistency": (others_self - to_each_other) * (with_two > 0),
        "consistency": (found.self_similarity[:, writer] - to_writer) * has_two[writer],
        "population's one writer": one_writer,
        "population's two writers": two_writers,
    }


def _partial(scores: Scores, text: Ints, writer: Ints) -> Floats:
    """Their partial correlation, given all the other writers, on the scale of their plain similarity.

    It needs no labels and no gate: writers of the same kind explain a genre or a subject away, and others explain
    nothing. Each writer is taken out of the one regression on all of them, in closed form.
    """
    if not scores.others:
        return np.asarray(scores.similarities.to_writers[:, text, writer])
    (inverse, coefficients, explained), absent = scores.regression, scores.gone[text]
    shared, theirs, their_weight = inverse[:, writer, absent], inverse[:, absent, absent], coefficients[:, text, absent]
    precision = inverse[:, writer, writer] - shared**2 / theirs
    weight = coefficients[:, text, writer] - shared * their_weight / theirs
    left_of_text = 1 + _RIDGE - explained[:, text] + their_weight**2 / theirs + weight**2 / precision
    correlation = (1 + _RIDGE) * weight / np.sqrt(precision * left_of_text.clip(min=_RIDGE))
    found = scores.similarities
    return np.asarray(correlation * np.sqrt(found.questioned_squares[:, text] * found.writer_squares[:, writer]))


def _text_to_others(scores: Scores, text: Ints, writer: Ints) -> tuple[Floats, Floats, Floats]:
    """The writer's standardised lead over the others; the closest of those; and their mean."""
    to_writers, others = scores.similarities.to_writers, scores.others
    own = to_writers[:, text, writer]
    if not others:
        return 0 * own, 0 * own, 0 * own
    texts, row = np.unique(text, return_inverse=True)
    is_there = np.arange(len(scores.writer_sizes)) != scores.gone[texts, None]
    second, first = np.moveaxis(np.partition(np.where(is_there, to_writers[:, texts], -np.inf), -2)[:, row, -2:], 2, 0)
    there = np.where(is_there, to_writers[:, texts], 0)
    mean = (there.sum(axis=2)[:, row] - own) / others
    variance = ((there**2).sum(axis=2)[:, row] - own**2) / others - mean**2
    lead = np.arcsinh((own - mean) / np.sqrt(variance.clip(min=1e-10)) / 4) * (others >= _OTHERS_FOR_A_DEVIATION)
    return lead, np.asarray(np.where(own >= first, second, first), np.float32), mean


def _among_writers(scores: Scores, writer: Ints, absent: Ints) -> tuple[Floats, Floats]:
    """The writer to the others, and those to each other. With one other, the first stands for both."""
    found, others, totals = scores.similarities, scores.others, scores.to_all_others
    is_absent, last = absent < totals.shape[1], absent.clip(max=totals.shape[1] - 1)
    to_others = totals[:, writer] - found.between_writers[:, writer, last] * is_absent
    if others < 2:
        return to_others * others, to_others * others
    among = totals.sum(axis=1, keepdims=True) - 2 * (to_others + totals[:, last] * is_absent)
    return to_others / others, among / (others * (others - 1))


def _sizes(scores: Scores, text: Ints, writer: Ints) -> dict[str, Floats | float]:
    others, absent, sizes = scores.others, scores.gone[text], scores.writer_sizes.clip(min=1)
    words, passages, _ = scores.questioned_sizes[text].T.clip(min=1)
    known_words, known_passages, known_texts = sizes[writer].T
    others_words = _sum_over_others(np.log(sizes[:, 0]), writer, absent) / max(1, others)
    return {
        "passage words": np.log(words / passages),
        "passages": np.log(passages),
        "known passage words": np.log(known_words / known_passages),
        "known passages": np.log(known_passages),
        "known passages' inverse": 1 / known_passages,
        "has two known texts": known_texts > 1,
        "others": np.log1p(others),
        "has others": others > 0,
        "has two others": others > 1,
        "has a spread of others": others >= _OTHERS_FOR_A_DEVIATION,
        "others' words": (others_words - np.log(known_words)) * (others > 0),
        "others have two texts": (_sum_over_others(sizes[:, 2] > 1, writer, absent) > 0).astype(float),
        "in a set": scores.anonymous > 0,
        "anonymous writer": (writer >= scores.named).astype(float),
    }


def _registers(scores: Scores, text: Ints, writer: Ints) -> dict[str, Floats | float]:
    """How far apart the text, the writer, the others and the population lie. Empty without an embedding."""
    if (registers := scores.registers) is None:
        return {}
    questioned, known, population = registers.questioned[text], registers.writers[writer], registers.population
    genre, absent = slice(registers.genre_axes or None), scores.gone[text]

    def size(gaps: Floats) -> Floats:
        return np.asarray(np.log((gaps**2).mean(axis=-1) + 0.1))

    def kindred(near: Floats, row: Ints) -> Floats:
        """About the share of the other writers who are of that side's kind."""
        return np.asarray((near.sum(axis=1)[row] - near[row, writer] - near[row, absent]) / max(1, scores.others))

    text_gaps, known_gaps = population.deviations(questioned), population.deviations(known)
    # A set's own text stays among its candidates, and one of several whom validation takes out does not.
    is_there = (np.arange(scores.candidates) != scores.gone[:, None]) | (scores.anonymous > 0 or scores.candidates == 1)
    candidates = (is_there @ registers.writers[: scores.candidates] / is_there.sum(axis=1)[:, None])[text]
    return {
        "genres": np.log1p(registers.genre_axes),
        # Along the lesser axes, two texts of one kind lie as far apart as two kinds do.
        "kinds apart": size((questioned - known)[:, : 1 + registers.genre_axes // 4]),
        "registers apart": size(questioned - known),
        "apart for the population": size(text_gaps - known_gaps),
        "text's atypicality": size(text_gaps[:, genre]),
        "writer's atypicality": size(known_gaps[:, genre]),
        "joint atypicality": size((text_gaps + known_gaps)[:, genre] / 2),
        "candidates' atypicality": size(population.deviations(candidates)[:, genre]),
        "joint reach": reach(population, (questioned + known) / 2),
        "candidates' reach": reach(population, candidates),
        "others like the text": kindred(registers.kinship[0], text),
        "others like the writer": kindred(registers.kinship[1], writer),
    }


def reach(population: Population, registers: Floats) -> Floats:
    """1 at the population, and 0 at the centre of all kinds, towards which a kind that the model has not met falls."""
    return np.asarray(registers @ population.register / (population.register @ population.register + 1)).clip(0, 1.5)


def _sum_over_others(by_writer: np.ndarray, writer: Ints, absent: Ints) -> Floats:
    padded = np.concatenate([by_writer, np.zeros_like(by_writer[:1])], dtype=np.float32)
    return np.asarray(padded.sum(axis=0) - padded[writer] - padded[absent])

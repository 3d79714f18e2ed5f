"""Training the siamese verifier, or only its head. No author is in two of training, calibration and test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from stylotree.arrays import Flags, Floats, Keys, unit
from stylotree.errors import StylotreeError
from stylotree.features.counts import count_features, family_of, places_of
from stylotree.features.family import Description
from stylotree.features.layers import LabelledTrees
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent
from stylotree.verification.calibration import cllr
from stylotree.verification.head import PULL_FOR_ANY_GENRE, PULL_FOR_OWN_DATA, fit_head
from stylotree.verification.manner import Manner
from stylotree.verification.population import MIN_AUTHORS, MIN_AUTHORS_FOR_A_GENRE, Population, scored_pairs
from stylotree.verification.projections import damping, encoder_projection, reliability
from stylotree.verification.reading import FAMILIES, FAMILY_SIZES, Encodings, Reader
from stylotree.verification.resemblance import GenreSpace
from stylotree.verification.samples import Writers, ends_of, topic_similarity
from stylotree.verification.siamese import (
    ENCODER_BLOCKS,
    EmbeddedPairs,
    Frame,
    Siamese,
    block_slices,
    joined,
    transformed,
)
from stylotree.verification.weights import Weights

# Function tokens, content tokens, the seven families, the measures.
STARTING_HEAD = np.array([0.28, 0.13, 0.08, 0.04, 0.11, 0.07, 0.06, 0.11, 0.11, 0.01])
_HEAD_SAME_TOPIC_SHARE = 0.3
_MIN_TRAINING_AUTHORS = 12
_VOCABULARY_TEXTS = 400
# From 0, where every text counts alike, to 1, where every genre does.
_GENRE_LEVELLING = 0.6
_LONG_WORDS = 400
# So that the saved names point to nobody.
_MIN_AUTHORS_PER_FEATURE = 10

Author = list[Trees]


@dataclass(frozen=True)
class Pool:
    name: str
    authors: list[Author]
    different_pairs: Sequence[tuple[Trees, Trees]] = ()
    """Further pairs that are known to be by two people."""


@dataclass(frozen=True)
class Split:
    training: list[Author]
    calibration: list[Author]
    test: list[Author]


def split_authors(pool: Pool, for_training: bool) -> Split:
    authors = [pool.authors[n] for n in np.random.default_rng(0).permutation(len(pool.authors)).tolist()]
    paired = [author for author in authors if ends_of(author)]
    if len(paired) < MIN_AUTHORS + 2:
        raise StylotreeError(
            f"{pool.name} has {len(paired)} authors with two different texts. Add more: it takes {MIN_AUTHORS + 2}."
        )
    tested = max(2, len(paired) // (12 if for_training else 5))
    calibrated = _calibration_share(len(paired)) if for_training else len(paired)
    kept_out = {id(author) for author in paired[: tested + calibrated]}
    training = [author for author in authors if id(author) not in kept_out]
    return Split(training, paired[tested : tested + calibrated], paired[:tested])


def _calibration_share(authors: int) -> int:
    """Calibration needs authors more than texts, so a small pool gives it more: unless that is too few anyway."""
    wanted = max(min(authors // 2, 100), authors // 6)
    return wanted if wanted >= MIN_AUTHORS_FOR_A_GENRE else MIN_AUTHORS


def train_siamese(
    pools: Sequence[Pool], encoder: Path, encodings: Encodings, progress: Progress = silent
) -> tuple[Weights, dict[str, float]]:
    splits = [split_authors(pool, for_training=True) for pool in pools]
    genres = [split.training for split in splits if split.training]
    if sum(map(len, genres)) < _MIN_TRAINING_AUTHORS:
        raise StylotreeError("Too few authors are left to train the whole model. Add more, or train only its head.")
    progress("Choosing features", 0)
    vocabulary, descriptions = _choose_features(genres)
    reader = Reader(encoder, vocabulary, encodings)
    model, space = _fit_blocks(genres, reader, descriptions, progress)
    return _calibrate(pools, splits, Weights(model, space, []), reader, PULL_FOR_ANY_GENRE, progress)


def train_head(
    pools: Sequence[Pool], base: Weights, reader: Reader, progress: Progress = silent
) -> tuple[Weights, dict[str, float]]:
    splits = [split_authors(pool, for_training=False) for pool in pools]
    return _calibrate(pools, splits, base, reader, PULL_FOR_OWN_DATA, progress)


def _calibrate(
    pools: Sequence[Pool], splits: Sequence[Split], base: Weights, reader: Reader, pull: float, progress: Progress
) -> tuple[Weights, dict[str, float]]:
    def read(authors: list[Author]) -> Writers:
        return Writers.read([ends for author in authors if (ends := ends_of(author))], reader, progress)

    groups = [read(split.calibration) for split in splits]
    progress("Fitting the head", 0)
    sets = [
        _head_examples(pool, split, group, base.model, reader)
        for pool, split, group in zip(pools, splits, groups, strict=True)
    ]
    model = replace(base.model, head=fit_head(sets, base.model.head, pull))
    populations, measured = [], {}
    for pool, split, group in zip(pools, splits, groups, strict=True):
        population = Population.fit(pool.name, group, model, base.space, is_reference=False)
        populations.append(population)
        unseen = read(split.test)
        rows = unseen.pairs(same_topic_share=0)
        tested = scored_pairs(unseen, rows, model.scores(unseen.embedded(model, population.frame, rows)))
        long = tested.words.min(axis=1) >= _LONG_WORDS
        for lengths, pairs in (("all lengths", tested), (f"{_LONG_WORDS} words or more", tested.where(long))):
            if len(set(pairs.same)) == 2:
                ratios = population.calibration.log10_lr(pairs.score, pairs.words)
                measured[f"AUC, {pool.name}, {lengths}"] = round(float(roc_auc_score(pairs.same, pairs.score)), 3)
                measured[f"Cllr, {pool.name}, {lengths}"] = round(cllr(ratios, pairs.same), 3)
    return Weights(model, base.space, populations), measured


def _head_examples(pool: Pool, split: Split, writers: Writers, model: Siamese, reader: Reader) -> tuple[Floats, Flags]:
    first, second = writers.pairs(_HEAD_SAME_TOPIC_SHARE)
    frame = Frame(writers.frame(model).centre)
    similarities = writers.embedded(model, frame, (first, second)).similarities
    same = writers.early.author[first] == writers.late.author[second]
    tested = {text.text for author in split.test for text in author}
    if given := [pair for pair in pool.different_pairs if tested.isdisjoint(text.text for text in pair)]:
        more = embed_pairs(given, model, reader, frame).similarities
        return np.vstack([similarities[same], more]), np.arange(same.sum() + len(more)) < same.sum()
    return similarities, same


def embed_pairs(pairs: Sequence[tuple[Trees, Trees]], model: Siamese, reader: Reader, frame: Frame) -> EmbeddedPairs:
    one, other = (model.embed([reader.read(text) for text in side], frame) for side in zip(*pairs, strict=True))
    return EmbeddedPairs((one, other), (np.arange(len(pairs)), np.arange(len(pairs))))


def _choose_features(genres: Sequence[list[Author]]) -> tuple[Keys, list[Description]]:
    """Each family's most widespread, with every genre counting alike."""
    texts, keys, weights, by_author = [], [], [], []
    for authors in genres:
        each = max(1, _VOCABULARY_TEXTS // len(authors))
        drawn = [author[:: max(1, len(author) // each)] for author in authors[:_VOCABULARY_TEXTS]]
        for author in drawn:
            own = [bag.keys for bag in count_features(author, FAMILIES)]
            texts += author
            keys += own
            weights += [1 / len(drawn) / len(own)] * len(own)
            by_author.append(np.unique(np.concatenate(own)))
    distinct, column = np.unique(np.concatenate(keys), return_inverse=True)
    reach = np.bincount(column, np.repeat(weights, [len(own) for own in keys]))
    common = np.unique(np.concatenate(by_author), return_counts=True)[1] >= _MIN_AUTHORS_PER_FEATURE
    chosen = []
    for number, size in enumerate(FAMILY_SIZES.values()):
        own_columns = np.flatnonzero((family_of(distinct) == number) & common)
        chosen.append(own_columns[np.argsort(-reach[own_columns], kind="stable")[:size]])
    vocabulary = distinct[np.sort(np.concatenate(chosen))]
    descriptions: dict[int, Description] = {}
    for text in map(LabelledTrees, texts):
        unnamed = [key for key in vocabulary.tolist() if key not in descriptions]
        descriptions |= {
            key: kind.describe(text, places[0]) for key, (kind, places) in places_of(text, FAMILIES, unnamed).items()
        }
    return vocabulary, [descriptions[key] for key in vocabulary.tolist()]


def _fit_blocks(
    genres: Sequence[list[Author]], reader: Reader, descriptions: list[Description], progress: Progress
) -> tuple[Siamese, GenreSpace]:
    authors = [(genre, author) for genre, members in enumerate(genres) for author in members]
    texts = [text for _, author in authors for text in author]
    author = np.repeat(np.arange(len(authors)), [len(own) for _, own in authors])
    genre = np.array([number for number, _ in authors])[author]
    vectors = []
    for number, text in enumerate(texts):
        progress("Reading the training texts", number / len(texts))
        vectors.append(reader.read(text).vector)
    rows = np.array(vectors)

    progress("Learning the projections", 0)
    centres, same_topic = [], np.zeros(len(rows), dtype=int)
    for number in range(len(genres)):
        own = np.flatnonzero(genre == number)
        centres.append(rows[own].mean(axis=0))
        rows[own] -= centres[-1]
        prose = [texts[row].text for row in own.tolist()]
        same_topic[own] = own[
            np.where(author[own, None] == author[own], -1, topic_similarity(prose, prose)).argmax(axis=1)
        ]
    blocks = block_slices(reader.read(texts[0]).states.shape[-1] - 1, reader.vocabulary)
    states = slice(blocks[ENCODER_BLOCKS].start)
    space = GenreSpace.fit(rows[:, states], np.array(centres)[:, states])
    spread = rows.std(axis=0) + 1e-6
    rows /= spread
    for block in blocks[ENCODER_BLOCKS:]:
        weights = reliability(rows[:, block], author)
        rows[:, block] *= weights
        spread[block] /= weights
    emphasis = (np.bincount(genre)[genre] ** -_GENRE_LEVELLING).astype(np.float32)
    emphasis /= emphasis.mean()
    between_genres = (np.array(centres)[1:] - centres[0]) / spread
    transforms = [
        encoder_projection(rows[:, block], author, emphasis, same_topic, between_genres[:, block])
        if number < ENCODER_BLOCKS
        else damping(rows[:, block], author, emphasis, between_genres[:, block])
        for number, block in enumerate(blocks)
    ]
    # A genre's own manner is part of what is common, so here the genres are centred together.
    rows += ((np.array(centres) - np.mean(centres, axis=0)) / spread)[genre]
    embedded = [unit(transformed(n, rows[:, block], transforms[n])) for n, block in enumerate(blocks)]
    manner = Manner.fit(joined(embedded, STARTING_HEAD))
    return Siamese(reader.vocabulary, descriptions, spread, transforms, STARTING_HEAD, manner), space

"""Learning the embedding from pools of writers. Every kind of writing counts about alike, however large its pool."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from scipy import linalg
from sklearn.utils.extmath import randomized_svd

from stylotree.base.arrays import Floats, Ints, Keys, group_means
from stylotree.features import presets
from stylotree.features.counts import Bag, Lookup, family_of
from stylotree.features.family import Family
from stylotree.style import embedding as style
from stylotree.style.embedding import Block, Embedding, Population, Projection, root_rates, standardise
from stylotree.style.reading import Reading
from stylotree.style.similarity import Grouping, Parts, Profiles, products

FEATURES: dict[str, dict[Family, int]] = {
    style.CAPITALS: {presets.CAPITALS: 200},
    style.PUNCTUATION: {presets.PUNCTUATION: 300},
    style.WORDS: {presets.SINGLE_WORDS: 2000, presets.WORD_PAIRS: 2000},
    style.CHARACTERS: {presets.LETTERS: 600, presets.CHARACTERS: 3500},
    style.GRAMMAR: {presets.FUNCTION_WORDS: 300, presets.PATTERNS: 2000, presets.TAGS: 600},
    style.SNGRAMS: {presets.POS_MASKED: 1200, presets.DR_POS: 300},
}
"""How many of each family's most widespread features are kept."""
# So that no shipped number points to a person.
MIN_WRITERS_PER_FEATURE = 5
# These were chosen on genres left out, where a learned weight for each feature gained nothing.
_SOFT_LIMIT_DEVIATIONS, _LEAST_AUTHOR_SHARE = 3, 0.05
_WHITENED_DIRECTIONS, _REGISTER_DIRECTIONS = 100, 10
_REGISTER_NOISE_DIRECTIONS, _REGISTER_SHRINKAGE = 100, 0.2
_ENCODER_SHRINKAGE = 0.2
_SAMPLED_TEXTS = 500
_THINNED_TEXTS, _THINNED_TO = 60, (0.5, 0.25, 0.08)


@dataclass(frozen=True, eq=False)
class Genre:
    name: str
    title: str
    writers: list[list[Reading]]
    with_marks: Keys
    """Its words and pairs of words that hold punctuation. Two other families count that, and one should not."""

    @cached_property
    def bags(self) -> list[Bag]:
        return [bag for own in self.writers for reading in own for bag in reading.bags]

    @cached_property
    def passage_writers(self) -> Ints:
        return np.repeat(np.arange(len(self.writers)), [sum(len(one.bags) for one in own) for own in self.writers])

    @property
    def reach(self) -> tuple[Keys, Floats]:
        """Its features, and the share of texts that hold each."""
        bags = self.bags[_sample(len(self.bags))]
        keys, holders = np.unique(np.concatenate([bag.keys for bag in bags]), return_counts=True)
        wanted = (holders > 1) & ~np.isin(keys, self.with_marks)
        return keys[wanted], holders[wanted] / len(bags)


def fit_embedding(genres: Sequence[Genre], families: Sequence[str]) -> Embedding:
    """`families` are counted ones. The encoder's are added where the readings have its states."""
    vocabulary, parts, rates = _widespread_features(genres, families)
    writer = [genre.passage_writers for genre in genres]
    scaling = _feature_scaling(rates, writer)
    of_length = _length_directions(genres, rates, scaling)
    rows = [standardise(own, scaling) for own in rates]
    fitted = Embedding(vocabulary, parts, scaling, [], _projections(genres), np.empty(0), len(genres) - 1, [])
    for block in (block for block in style.BLOCKS if block[0] in families):
        fitted.blocks.append(Block(block, _damping([own[:, fitted.columns(block)] for own in rows], writer)))
    columns = fitted.columns(style.OF_THE_REGISTER)
    axes = _register_axes([own[:, columns] for own in rows], np.linalg.qr(of_length[:, columns].T)[0])
    return with_populations(replace(fitted, register_axes=axes), genres)


def with_populations(embedding: Embedding, genres: Sequence[Genre]) -> Embedding:
    return replace(embedding, populations=[_population(embedding, genre) for genre in genres])


def _population(embedding: Embedding, genre: Genre) -> Population:
    readings = [reading for own in genre.writers for reading in own]
    styles, words = embedding.embed(readings, style.COUNTED), np.array([bag.words for bag in genre.bags])
    text = np.repeat(np.arange(len(readings)), [len(reading.bags) for reading in readings])
    grouping = Grouping(words, text, genre.passage_writers)
    profiles = Profiles.of(styles.vectors, grouping, styles.parts)
    between = products(profiles.means, profiles.means, styles.parts)[:, ~np.eye(len(genre.writers), dtype=bool)]
    one_writer, two_writers = (
        dict(zip(styles.parts, own.mean(axis=1).round(5).tolist(), strict=True))
        for own in (profiles.self_similarity, between)
    )
    blocks = np.split(styles.register, [embedding.genre_axes], axis=1)
    return Population(
        genre.name,
        genre.title,
        len(genre.writers),
        styles.register.mean(axis=0),
        linalg.block_diag(*(_whitening(block) for block in blocks if block.size)).astype(np.float32),
        one_writer,
        two_writers,
        (embedding.lookup.matrix(genre.bags).sum(axis=0) / words.sum()).astype(np.float32),
    )


def _whitening(rows: Floats) -> Floats:
    variances, rotation = linalg.eigh(np.atleast_2d(np.cov(rows.T)))
    return np.asarray(rotation / np.sqrt(variances + _REGISTER_SHRINKAGE) @ rotation.T)


def _widespread_features(genres: Sequence[Genre], families: Sequence[str]) -> tuple[Keys, Parts, list[Floats]]:
    """The vocabulary, where each family lies in it, and each genre's root rates."""
    every_key, shares = map(np.concatenate, zip(*(genre.reach for genre in genres), strict=True))
    keys, column = np.unique(every_key, return_inverse=True)
    # Summing square roots ranks a feature that all genres use above one that a single genre uses heavily.
    reach, family = np.bincount(column, np.sqrt(shares)), family_of(keys)
    chosen, name_of = [], []
    for number, name in enumerate(families):
        for kind, size in FEATURES[name].items():
            own = np.flatnonzero(family == presets.FAMILIES.index(kind))
            chosen.append(keys[own[np.argsort(-reach[own], kind="stable")[:size]]])
            name_of += [number] * len(chosen[-1])
    lookup, rates, users = Lookup(np.concatenate(chosen)), [], np.zeros(len(name_of), dtype=int)
    for genre in genres:
        rates.append(root_rates(lookup.matrix(genre.bags).toarray(), np.array([bag.words for bag in genre.bags])))
        users += np.count_nonzero(group_means(rates[-1], genre.passage_writers), axis=0)
    kept = users >= MIN_WRITERS_PER_FEATURE
    ends = accumulate(np.bincount(np.array(name_of)[kept], minlength=len(families)).tolist(), initial=0)
    parts = dict(zip(families, pairwise(ends), strict=True))
    return np.concatenate(chosen)[kept], parts, rates if kept.all() else [own.compress(kept, 1) for own in rates]


def _feature_scaling(rates: Sequence[Floats], writer: Sequence[Ints]) -> Floats:
    """A feature weighs √(the share of its variance that lies between authors) / its deviation within an author."""
    centre = np.mean([own.mean(axis=0) for own in rates], axis=0)
    limit = _SOFT_LIMIT_DEVIATIONS * np.sqrt(np.mean([own.var(axis=0) for own in rates], axis=0)) + 1e-6
    within, total, means = [], [], []
    for own, by in zip(rates, writer, strict=True):
        limited = np.tanh((own - centre) / limit)
        within.append((_deviations(limited, by) ** 2).sum(axis=0) / max(1, len(by) - by.max() - 1))
        total.append(limited.var(axis=0))
        means.append(limited.mean(axis=0))
    noise, spread = (np.average(variances, axis=0, weights=_emphasis(writer)) + 1e-4 for variances in (within, total))
    weight = np.sqrt(((1 - noise / spread).clip(min=0) + _LEAST_AUTHOR_SHARE) / noise)
    return np.array([centre, limit, weight, weight * np.mean(means, axis=0)], np.float32)


def _damping(rows: Sequence[Floats], writer: Sequence[Ints]) -> Floats:
    """Removes the directions between genres, and levels those in which one author's texts differ most.

    This is within-class covariance normalisation (Hatch, Kajarekar and Stolcke 2006) at a low rank, which leaves
    single features readable, and travels to new genres better than a full projection.
    """
    width = rows[0].shape[1]
    removed = _between_genres(rows)[:, : width // 20]
    samples = (_deviations(own[:_SAMPLED_TEXTS], by[:_SAMPLED_TEXTS]) for own, by in zip(rows, writer, strict=True))
    within = np.vstack([sample / len(sample) ** 0.5 for sample in samples])
    within -= within @ removed @ removed.T
    sizes, directions = _main_directions(within, min(_WHITENED_DIRECTIONS, width // 4))
    variance = sizes**2 + (within**2).sum() / width
    return np.hstack([removed, directions * np.sqrt(1 - np.sqrt(variance[-1] / variance))], dtype=np.float32)


def _length_directions(genres: Sequence[Genre], rates: Sequence[Floats], scaling: Floats) -> Floats:
    """How a text's features move when it is merely shorter. Left in the register, that would pass for a kind."""
    draw, directions = np.random.default_rng(0), []
    words = np.concatenate([[bag.words for bag in genre.bags[:_THINNED_TEXTS]] for genre in genres])
    whole = np.vstack([own[:_THINNED_TEXTS] for own in rates])
    counts, usual = np.rint(whole**2 * words[:, None]).astype(int), standardise(whole, scaling).mean(axis=0)
    for share in _THINNED_TO:
        thinned = root_rates(draw.binomial(counts, share).astype(np.float32), np.rint(words * share).astype(int))
        directions.append(standardise(thinned, scaling).mean(axis=0) - usual)
    return np.array(directions)


def _register_axes(rows: Sequence[Floats], ignored: Floats) -> Floats:
    """The genres' discriminants, the widest first, and then the main ways in which texts vary within one. Whitened."""
    samples = (own[_sample(len(own))] - own.mean(axis=0) for own in rows)
    within = np.vstack([sample / len(sample) ** 0.5 for sample in samples])
    within -= within @ ignored @ ignored.T
    sizes, directions = _main_directions(within, min(_REGISTER_NOISE_DIRECTIONS, min(within.shape) // 4))
    between = _between_genres(rows)
    between -= ignored @ (ignored.T @ between)
    between -= directions * (1 - (sizes[-1] / sizes) ** 2) @ (directions.T @ between)
    axes = np.hstack([between, directions[:, :_REGISTER_DIRECTIONS]])
    covariance = np.mean([np.atleast_2d(np.cov((own @ axes).T)) for own in rows], axis=0)
    variances, rotation = linalg.eigh(covariance)
    axes = axes @ (rotation / np.sqrt(variances.clip(min=1e-6)))
    centres = np.array([own.mean(axis=0) for own in rows]) @ axes
    return np.asarray(axes @ np.linalg.svd(centres - centres.mean(axis=0))[2].T, np.float32)


def _projections(genres: Sequence[Genre]) -> dict[str, Projection]:
    states, writer = [], []
    for genre in genres:
        found = [(n, one.states) for n, own in enumerate(genre.writers) for one in own if one.states is not None]
        if found:
            states.append(np.concatenate([own for _, own in found]))
            writer.append(np.unique([n for n, own in found for _ in own], return_inverse=True)[1])
    return {name: _levelled([own[:, n] for own in states], writer) for n, name in enumerate(style.ENCODED) if states}


def _levelled(states: Sequence[Floats], writer: Sequence[Ints]) -> Projection:
    """As `_damping`, at full rank. Keeping only the writers' best discriminants was worse on genres left out."""
    centre = np.mean([own.mean(axis=0) for own in states], axis=0)
    spread = np.sqrt(np.mean([own.var(axis=0) for own in states], axis=0)) + 1e-6
    rows, width = [(own - centre) / spread for own in states], len(centre)
    deviations = (_deviations(own, by) for own, by in zip(rows, writer, strict=True))
    within = np.average([own.T @ own / len(own) for own in deviations], axis=0, weights=_emphasis(writer))
    removed = _between_genres(rows)
    kept = linalg.qr(removed)[0][:, removed.shape[1] :] if removed.size else np.eye(width)
    variances, rotation = linalg.eigh(kept.T @ within @ kept)
    axes = kept @ rotation / np.sqrt(variances + _ENCODER_SHRINKAGE * variances.mean()) / spread[:, None]
    return Projection(centre, np.asarray(axes / np.abs(axes).max(), np.float32))


def _sample(passages: int) -> slice:
    return slice(None, None, max(1, passages // _SAMPLED_TEXTS))


def _emphasis(writer: Sequence[Ints]) -> list[float]:
    """A larger pool measures better, but must not drown the others."""
    return [float(by.max() + 1) ** 0.5 for by in writer]


def _between_genres(rows: Sequence[Floats]) -> Floats:
    """The directions that their means span, the widest first."""
    centres = np.array([own.mean(axis=0) for own in rows])
    return np.asarray(np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[2][: len(rows) - 1].T)


def _deviations(rows: Floats, writer: Ints) -> Floats:
    return np.asarray(rows - group_means(rows, writer)[writer])


def _main_directions(rows: Floats, count: int) -> tuple[Floats, Floats]:
    _, sizes, directions = randomized_svd(rows, max(1, count), n_iter=2, random_state=0)
    return sizes, np.ascontiguousarray(directions.T)

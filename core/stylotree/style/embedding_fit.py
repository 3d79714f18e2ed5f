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
from stylotree.features.counts import Lookup, family_of, keys_with_marks
from stylotree.features.family import Family
from stylotree.parsing.tree import Trees
from stylotree.style import embedding as style
from stylotree.style.embedding import Embedding, Population, Space, StyleProfiles, root_rates, standardise
from stylotree.style.reading import Reading
from stylotree.style.similarity import Grouping, Parts, Profiles

FEATURES: dict[str, dict[Family, int]] = {
    style.CAPITALS: {presets.CAPITALS: 200},
    style.WORDS: {presets.SINGLE_WORDS: 1200, presets.WORD_PAIRS: 1500},
    style.CHARACTERS: {presets.LETTERS: 600, presets.CHARACTERS: 3500},
    style.PUNCTUATION: {presets.PUNCTUATION: 300},
    style.GRAMMAR: {presets.FUNCTION_WORDS: 300, presets.PATTERNS: 2000, presets.TAGS: 600},
    style.SNGRAMS: {presets.POS_MASKED: 1200, presets.DR_POS: 300},
}
"""How many of each family's most widespread features are kept."""
# So that no shipped number points to a person.
MIN_WRITERS_PER_FEATURE = 5
# These were chosen on genres left out. Halving or doubling one moves the mean Cllr by about 0.01.
_SOFT_LIMIT_DEVIATIONS, _LEAST_AUTHOR_SHARE = 3, 0.05
_WHITENED_DIRECTIONS, _COMMON_AXES, _REGISTER_DIRECTIONS = 40, 100, 10
_REGISTER_NOISE_DIRECTIONS, _REGISTER_SHRINKAGE = 200, 0.2
_ENCODER_DIRECTIONS, _ENCODER_SHRINKAGE = 150, 0.5
_COUNTED_WRITERS, _SAMPLED_TEXTS = 250, 400


@dataclass(frozen=True, eq=False)
class Genre:
    name: str
    title: str
    writers: list[list[Reading]]
    texts: list[list[Trees]]

    @cached_property
    def reach(self) -> tuple[Keys, Floats]:
        """Its features, and the share of texts that hold each."""
        bags = [reading.bags[0] for own in self.writers for reading in own]
        bags = bags[:: max(1, len(bags) // _SAMPLED_TEXTS)]
        keys, holders = np.unique(np.concatenate([bag.keys for bag in bags]), return_counts=True)
        texts = [text for own in self.texts for text in own]
        sample = texts[:: max(1, len(texts) // _SAMPLED_TEXTS)]
        # Two other families count punctuation. It is kept out of the words, so that one family is independent of it.
        wanted = (holders > 1) & ~np.isin(keys, keys_with_marks(sample, presets.FAMILIES, FEATURES[style.WORDS]))
        return keys[wanted], holders[wanted] / len(bags)


def fit_embedding(genres: Sequence[Genre], spaces: Sequence[str]) -> Embedding:
    """`spaces` includes the surface space, in which the register is measured."""
    counted = [genre.writers[:_COUNTED_WRITERS] for genre in genres]
    vocabulary, parts, rates = _widespread_features(genres, counted, spaces)
    writer = [_passage_writers(writers) for writers in counted]
    scaling = _feature_scaling(rates, writer)
    rows = [standardise(own, scaling) for own in rates]
    fitted = Embedding(vocabulary, parts, scaling, np.empty(0), {}, np.empty(0), np.empty(0), len(genres) - 1, [])
    for name in (name for name in spaces if name in style.SPACES):
        columns = fitted.columns(name)
        own_parts = {f: (parts[f][0] - columns.start, parts[f][1] - columns.start) for f in style.SPACES[name]}
        fitted.spaces[name] = _whitened_space([own[:, columns] for own in rows], writer, own_parts)
    surface = [own[:, fitted.columns(style.SURFACE)] for own in rows]
    fitted = replace(fitted, register_axes=_register_axes(surface))
    if style.FUNCTION_TOKENS in spaces:
        fitted = _with_encoder(fitted, genres)
    return replace(fitted, populations=[population_of(fitted, genre) for genre in genres])


def population_of(embedding: Embedding, genre: Genre) -> Population:
    writers = genre.writers[:_COUNTED_WRITERS]
    readings = [reading for own in writers for reading in own]
    styles = embedding.embed(readings, list(embedding.spaces))
    grouping = Grouping(styles.words, styles.text, _passage_writers(writers))
    profiles, has_two = embedding.profiles(styles, grouping), grouping.sizes[:, 2] > 1
    spaces = {
        name: Profiles(own.means.mean(axis=0)[None], own.self_similarity[:, has_two].mean(axis=1)[:, None])
        for name, own in profiles.spaces.items()
    }
    counts = embedding.lookup.matrix([bag for reading in readings for bag in reading.bags]).sum(axis=0)
    average = StyleProfiles(spaces, profiles.register.mean(axis=0)[None])
    rates = (counts / styles.words.sum()).astype(np.float32)
    blocks = np.split(styles.register, [embedding.genre_axes, embedding.register_axes.shape[1]], axis=1)
    whitening = linalg.block_diag(*(_whitening(block, _REGISTER_SHRINKAGE) for block in blocks if block.size))
    return Population(genre.name, genre.title, len(genre.writers), average, whitening.astype(np.float32), rates)


def _whitening(rows: Floats, shrinkage: float) -> Floats:
    variances, rotation = linalg.eigh(np.atleast_2d(np.cov(rows.T)))
    return np.asarray(rotation / np.sqrt(variances + shrinkage) @ rotation.T)


def _passage_writers(writers: Sequence[Sequence[Reading]]) -> Ints:
    return np.repeat(np.arange(len(writers)), [sum(len(reading.bags) for reading in own) for own in writers])


def _widespread_features(
    genres: Sequence[Genre], counted: Sequence[Sequence[Sequence[Reading]]], spaces: Sequence[str]
) -> tuple[Keys, Parts, list[Floats]]:
    """The vocabulary, where each family lies in it, and each genre's root rates."""
    keys, column = np.unique(np.concatenate([genre.reach[0] for genre in genres]), return_inverse=True)
    # Summing square roots ranks a feature that all genres use above one that a single genre uses heavily.
    reach, family = np.bincount(column, np.sqrt(np.concatenate([g.reach[1] for g in genres]))), family_of(keys)
    names = [name for name in FEATURES if any(name in style.SPACES.get(space, ()) for space in spaces)]
    chosen, name_of = [], []
    for number, name in enumerate(names):
        for kind, size in FEATURES[name].items():
            own = np.flatnonzero(family == presets.FAMILIES.index(kind))
            chosen.append(keys[own[np.argsort(-reach[own], kind="stable")[:size]]])
            name_of += [number] * len(chosen[-1])
    lookup, rates, users = Lookup(np.concatenate(chosen)), [], np.zeros(len(name_of), dtype=int)
    for writers in counted:
        bags = [bag for own in writers for reading in own for bag in reading.bags]
        rates.append(root_rates(lookup.matrix(bags).toarray(), np.array([bag.words for bag in bags])))
        users += np.count_nonzero(group_means(rates[-1], _passage_writers(writers)), axis=0)
    kept = users >= MIN_WRITERS_PER_FEATURE
    ends = accumulate(np.bincount(np.array(name_of)[kept], minlength=len(names)).tolist(), initial=0)
    return np.concatenate(chosen)[kept], dict(zip(names, pairwise(ends), strict=True)), [r[:, kept] for r in rates]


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


def _whitened_space(rows: Sequence[Floats], writer: Sequence[Ints], parts: Parts) -> Space:
    """Removes the directions between genres, and levels those in which one author's texts differ most.

    This is within-class covariance normalisation (Hatch, Kajarekar and Stolcke 2006) at a low rank, which leaves
    single features readable, and travels to new genres better than a full projection.
    """
    width = rows[0].shape[1]
    removed = _between_genres(rows)[:, : width // 4]
    samples = (_deviations(own, by)[:_SAMPLED_TEXTS] for own, by in zip(rows, writer, strict=True))
    within = np.vstack([sample / len(sample) ** 0.5 for sample in samples])
    within -= within @ removed @ removed.T
    sizes, directions = _main_directions(within, min(_WHITENED_DIRECTIONS, width // 4))
    variance = sizes**2 + (within**2).sum() / width
    whitening = np.hstack([removed, directions * np.sqrt(1 - np.sqrt(variance[-1] / variance))], dtype=np.float32)
    return _with_common_axes(Space(parts, whitening, np.empty(0)), rows, writer)


def _with_common_axes(space: Space, rows: Sequence[Floats], writer: Sequence[Ints]) -> Space:
    profiles = np.vstack([group_means(space.whiten(own), by) for own, by in zip(rows, writer, strict=True)])
    count = min(_COMMON_AXES, profiles.shape[1] // 8, len(profiles) // 2)
    return replace(space, common_axes=_main_directions(profiles, count)[1])


def _register_axes(rows: Sequence[Floats]) -> Floats:
    """First the discriminants of the genres, then the main ways in which texts vary within one. All are whitened."""
    samples = (own[:: max(1, len(own) // _SAMPLED_TEXTS)] - own.mean(axis=0) for own in rows)
    within = np.vstack([sample / len(sample) ** 0.5 for sample in samples])
    sizes, directions = _main_directions(within, min(_REGISTER_NOISE_DIRECTIONS, min(within.shape) // 4))
    between = _between_genres(rows)
    between -= directions * (1 - (sizes[-1] / sizes) ** 2) @ (directions.T @ between)
    axes = np.hstack([between, directions[:, :_REGISTER_DIRECTIONS]])
    covariance = np.mean([np.atleast_2d(np.cov((own @ axes).T)) for own in rows], axis=0)
    variances, rotation = linalg.eigh(covariance)
    axes = axes @ (rotation / np.sqrt(variances.clip(min=1e-6)))
    centres = np.array([own.mean(axis=0) for own in rows]) @ axes
    return np.asarray(axes @ np.linalg.qr((centres[1:] - centres[0]).T, "complete")[0], np.float32)


def _with_encoder(embedding: Embedding, genres: Sequence[Genre]) -> Embedding:
    writer = [_passage_writers(genre.writers) for genre in genres]
    states = [np.concatenate([r.states for own in g.writers for r in own if r.states is not None]) for g in genres]
    centre = np.mean([own.mean(axis=0) for own in states], axis=0)
    spread = np.sqrt(np.mean([own.var(axis=0) for own in states], axis=0)) + 1e-6
    spaces = dict(embedding.spaces)
    for number, name in enumerate(style.ENCODED):
        rows = [(own[:, number] - centre[number]) / spread[number] for own in states]
        projection = _discriminants(rows, writer)
        spaces[name] = _with_common_axes(Space({name: (0, projection.shape[1])}, projection, np.empty(0)), rows, writer)
    rows = [((own - centre) / spread).reshape(len(own), -1) for own in states]
    genre_axes = _register_axes(rows)[:, : len(genres) - 1]
    return replace(embedding, state_scaling=np.array([centre, spread]), spaces=spaces, state_axes=genre_axes)


def _discriminants(rows: Sequence[Floats], writer: Sequence[Ints]) -> Floats:
    """Fisher's linear discriminants of writers, within genres and at right angles to the differences between them."""
    width = rows[0].shape[1]
    within, between = np.zeros((2, width, width), np.float32)
    for own, by, weight in zip(rows, writer, _emphasis(writer), strict=True):
        deviations, means = _deviations(own, by), group_means(own, by) - own.mean(axis=0)
        within += weight * (deviations.T @ deviations) / len(deviations)
        between += weight * (means.T @ means) / len(means)
    within += _ENCODER_SHRINKAGE * np.trace(within) / width * np.eye(width, dtype=np.float32)
    removed = _between_genres(rows)
    kept = linalg.qr(removed)[0][:, removed.shape[1] :] if removed.size else np.eye(width, dtype=np.float32)
    size = kept.shape[1]
    best = [max(0, size - _ENCODER_DIRECTIONS), size - 1]
    projection = kept @ linalg.eigh(kept.T @ between @ kept, kept.T @ within @ kept, subset_by_index=best)[1]
    return np.asarray(projection / np.abs(projection).max(), np.float32)


def _emphasis(writer: Sequence[Ints]) -> list[float]:
    """A larger pool measures better, but must not drown the others."""
    return [float(by.max() + 1) ** 0.5 for by in writer]


def _between_genres(rows: Sequence[Floats]) -> Floats:
    centres = np.array([own.mean(axis=0) for own in rows])
    return np.asarray(np.linalg.qr((centres[1:] - centres[0]).T)[0])


def _deviations(rows: Floats, writer: Ints) -> Floats:
    return np.asarray(rows - group_means(rows, writer)[writer])


def _main_directions(rows: Floats, count: int) -> tuple[Floats, Floats]:
    _, sizes, directions = randomized_svd(rows, max(1, count), n_iter=2, random_state=0)
    return sizes, np.ascontiguousarray(directions.T)

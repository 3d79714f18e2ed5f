"""Learning which directions in each block tell writers apart, and which only follow topic or genre."""

import numpy as np
from scipy import linalg

from stylotree.arrays import Floats, Ints, unit

ENCODER_DIRECTIONS = 140
DAMPED_DIRECTIONS = 20
ADAPTED_DIRECTIONS = 10
_SHRINKAGE = 0.35
_SAME_TOPIC_WEIGHT = 0.25


def encoder_projection(rows: Floats, author: Ints, weights: Floats, same_topic: Ints, genres: Floats) -> Floats:
    """Linear discriminant analysis. `same_topic` gives each row the nearest in topic by another author.

    Noise is whatever differs between one author's texts, and whatever two authors share by sharing a topic.
    """
    rows, means = _with_author_means(rows, author)
    within = (rows - means[author]) * np.sqrt(weights)[:, None]
    shared = rows.T @ rows[same_topic]
    sizes, directions = linalg.eigh((shared + shared.T) / 2)
    noise = (within.T @ within + _SAME_TOPIC_WEIGHT * (directions * sizes.clip(min=0)) @ directions.T) / len(rows)
    noise += _SHRINKAGE * np.trace(noise) / len(noise) * np.eye(len(noise), dtype=noise.dtype)
    keep = linalg.null_space(genres).astype(np.float32) if len(genres) else np.eye(len(noise), dtype=np.float32)
    between, width = (means @ keep).T @ (means @ keep), keep.shape[1]
    best = linalg.eigh(between, keep.T @ noise @ keep, subset_by_index=[max(0, width - ENCODER_DIRECTIONS), width - 1])[
        1
    ]
    return np.asarray(keep @ best / np.abs(best).max())


def reliability(rows: Floats, author: Ints) -> Floats:
    """A weight for each feature: the root of the share of its variance that lies between authors."""
    rows, means = _with_author_means(rows, author)
    within = ((rows - means[author]) ** 2).sum(axis=0) / max(1, len(rows) - len(means))
    return np.asarray(np.sqrt((1 - within / (rows.var(axis=0) + 1e-12)).clip(min=0) + 0.01))


def damping(rows: Floats, author: Ints, weights: Floats, genres: Floats) -> Floats:
    """D such that I - D Dᵀ removes the differences between genres, and levels the largest within an author.

    The rest is left alone: single features stay readable, and they travel to new genres better than a projection.
    """
    rows, means = _with_author_means(rows, author)
    within = (rows - means[author]) * np.sqrt(weights)[:, None]
    removed = linalg.orth(genres.T) if len(genres) and rows.shape[1] > 4 * len(genres) else np.empty((rows.shape[1], 0))
    within -= within @ removed @ removed.T
    sizes, directions = _main_directions(within, DAMPED_DIRECTIONS)
    variance = sizes**2 + (within**2).sum() / rows.shape[1]
    return np.hstack([removed, directions.T * np.sqrt(1 - np.sqrt(variance[-1] / variance))], dtype=np.float32)


def adaptation(rows: Floats, author: Ints) -> Floats:
    """D as in `damping`, for the few ways in which one population's writers vary most from text to text."""
    author = np.unique(author, return_inverse=True)[1]
    rows, means = _with_author_means(rows, author)
    within = rows - means[author]
    sizes, directions = _main_directions(within, ADAPTED_DIRECTIONS)
    per_text = (within**2).sum() / max(1, len(rows) - len(means)) + 1e-9
    return np.asarray(directions.T * np.sqrt(1 - np.sqrt(per_text / (per_text + sizes**2))), dtype=np.float32)


def _main_directions(rows: Floats, at_most: int) -> tuple[Floats, Floats]:
    from sklearn.utils.extmath import randomized_svd

    _, sizes, directions = randomized_svd(rows, max(1, min(at_most, rows.shape[1] // 4)), random_state=0)
    return sizes, directions


def _with_author_means(rows: Floats, author: Ints) -> tuple[Floats, Floats]:
    rows = unit(rows)
    means = np.zeros((author.max() + 1, rows.shape[1]), dtype=np.float32)
    np.add.at(means, author, rows)
    return rows, means / np.bincount(author)[:, None].astype(np.float32)

"""What the calibration is told of the answers to one assignment. All but the engine's ratio is relative to the class.

So what an assignment does to everyone's style cancels, and so does a student's general similarity to its subject.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Flags, Floats, Ints, group_means
from stylotree.questions.submissions.classwork import Classwork

FEWEST = 3
"""Of answers. With two, there is no telling which is the odd one, and no spread to measure it by."""
TERMS = (
    "the engine's ratio, in a small class",
    "the class's size",
    "the lead",
    "the vocabulary",
    "the classmates' level",
    "its square",
    "the lead by that level",
    "the text's length",
    "the lead by that length",
    "the earlier work's length",
    "the lead by that length of earlier work",
)
PAIR_TERMS = ("the pair's lead", "the same in a small class", "the same by the shorter's length", "that length")
# These were chosen on the pools. The embedding counts double, since it did best alone.
_RIDGE, _WEIGHTS, _OWN_VOCABULARY = 0.2, (1, 2), 0.5
# The level is this quantile of the classmates' own leads, so that it holds where many did not write theirs.
_LEVEL = 0.7
# Units only, but for the lengths, beyond which the simulated classes say nothing.
_LEAD_UNIT, _VOCABULARY_UNIT, _WORDS, _KNOWN_WORDS = 3, 0.3, (80, 1000), (200, 4000)


@dataclass(frozen=True, eq=False)
class Inputs:
    terms: Floats
    """For each answer and each student, each of `TERMS`."""
    pair_terms: Floats
    """For each two answers, each of `PAIR_TERMS`."""


def inputs_for(work: Classwork, answers: Ints) -> Inputs:
    """`answers` numbers `FEWEST` or more submissions, each by another student."""
    count, students, earlier = len(answers), work.panel.candidates, work.earlier
    texts, is_own = np.append(answers, earlier), work.student[answers, None] == np.arange(students)
    wrote = work.student[earlier, None] == np.arange(students)
    to_students = _leads(work.ratios.score[answers], is_own)
    to_answers: Floats = np.zeros((count, count))
    for products, weight in zip(work.products, _WEIGHTS, strict=False):
        partial = _partial_correlations(products[np.ix_(texts, texts)])[:count]
        to_students += weight * _leads(partial[:, count:] @ (wrote / np.sqrt(wrote.sum(axis=0))), is_own)
        to_answers += _leads(partial[:, :count], np.eye(count, dtype=bool))
    if work.word_counts is not None:
        to_answers = _apart_from_subject(to_answers, work.word_counts[texts])
    lead, pair = _soft(to_students, is_own), _soft(to_answers + to_answers.T, np.eye(count, dtype=bool))

    small = 1 / (count - 1)
    level = (_of_the_others(lead[is_own], _LEVEL)[:, None] - 2) * (1 - small)
    length = _log_within(work.words[answers], _WORDS)[:, None]
    known = _log_within(work.panel.sizes[:students, 0], _KNOWN_WORDS)
    vocabulary = 0.0 if work.word_counts is None else _vocabulary(work.word_counts[texts], work.student[texts], count)
    relative = 1, lead, vocabulary, level, level**2, lead * level, length, lead * length, known, lead * known
    terms = small * work.ratios.log10_lr[answers], *((1 - small) * term for term in relative)
    shorter = np.minimum(length, length.T)
    return Inputs(
        np.stack(np.broadcast_arrays(*terms), axis=-1), np.stack([pair, pair * small, pair * shorter, shorter], axis=-1)
    )


def _partial_correlations(products: Floats) -> Floats:
    """Of each two texts, given all the rest. What several texts share, such as a subject, is explained by those."""
    cosines = _with_unit_diagonal(products.astype(float))
    return -_with_unit_diagonal(np.linalg.inv(cosines + _RIDGE * np.eye(len(cosines))))


def _with_unit_diagonal(matrix: Floats) -> Floats:
    roots = np.sqrt(np.diag(matrix).clip(min=1e-12))
    return np.asarray(matrix / roots / roots[:, None])


def _leads(scores: Floats, is_own: Flags) -> Floats:
    """Each score less its row's mean and the rest of its column's, in deviations. Own scores are in no mean."""
    is_other = ~is_own
    rows = scores - scores.mean(axis=1, where=is_other, keepdims=True)
    # One more in the count draws the mean of a few towards 0.
    columns = ((rows * is_other).sum(axis=0) - rows * is_other) / (is_other.sum(axis=0) - is_other + 1)
    return _standardised(rows - columns, is_own)


def _standardised(leads: Floats, is_own: Flags) -> Floats:
    freedom = len(leads) * (leads.shape[1] - 2)
    return np.asarray(leads / np.sqrt((leads[~is_own] ** 2).sum() / freedom + 1e-12))


def _soft(leads: Floats, is_own: Flags) -> Floats:
    return np.asarray(_LEAD_UNIT * np.arcsinh(_standardised(leads, is_own) / _LEAD_UNIT))


def _apart_from_subject(leads: Floats, counts: sparse.csr_array) -> Floats:
    """Less what the two answers' rare words predict. Students who choose one subject write alike."""
    is_own, holds = np.eye(len(leads), dtype=bool), (counts > 0).astype(np.float32)
    rare = sparse.csr_array(holds * np.log(holds.shape[0] / holds.sum(axis=0).clip(min=1)) ** 2)[: len(leads)]
    subject = _leads(_with_unit_diagonal((rare @ rare.T).toarray()), is_own).clip(min=0) * ~is_own
    # Each pair's slope is fitted on the other pairs, or one that stands out in both would explain itself away.
    products, squares = (own.sum() - own - own.T for own in (leads * subject, subject**2))
    rest = leads - (products / (squares + 1e-12)).clip(0, 1) * subject
    return np.asarray(rest - rest[~is_own].mean())


def _vocabulary(counts: sparse.csr_array, student: Ints, answers: int) -> Floats:
    """How usual an answer's words are in the class, beside the other answers' and each student's earlier work.

    That is their mean log probability in all the other texts, with half a use added to each word.
    """
    own, totals = counts.tocoo(), counts.sum(axis=1).clip(min=1)
    elsewhere = counts.sum(axis=0)[own.col] - own.data
    usual = np.bincount(own.row, own.data * np.log(elsewhere + 0.5), len(totals)) / totals
    usual -= np.log(totals.sum() - totals)
    gaps = usual[:answers, None] - _OWN_VOCABULARY * group_means(usual[answers:], student[answers:])
    typical = _of_the_others(gaps[np.arange(answers), student[:answers]], 0.5)
    return np.asarray(np.arcsinh((gaps - typical[:, None]) / _VOCABULARY_UNIT))


def _of_the_others(values: Floats, quantile: float) -> Floats:
    others = np.broadcast_to(values, (len(values), len(values)))[~np.eye(len(values), dtype=bool)]
    return np.asarray(np.quantile(others.reshape(len(values), -1), quantile, axis=1))


def _log_within(words: Ints, limits: tuple[int, int]) -> Floats:
    return np.asarray(np.log(words.clip(*limits) / np.sqrt(np.prod(limits))))

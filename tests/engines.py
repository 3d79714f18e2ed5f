"""The shipped engine, invented ones, and small inputs for them."""

from dataclasses import replace

import numpy as np

from builders import known_texts
from stylotree.base.locations import shipped_engine
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.bounds import KNOWN_WORD_BANDS, WORD_BANDS, Bounds
from stylotree.likelihood.calibration import as_arrays
from stylotree.likelihood.context import Registers, Scores, inputs_for
from stylotree.likelihood.engine import Engine, typicality
from stylotree.likelihood.method import ALL_INPUTS, CASE_ALONE, FAMILIES, INPUTS, Method, StatedKinds
from stylotree.likelihood.shipped_tests import PoolTests, ShippedTests
from stylotree.likelihood.weights import load_engine
from stylotree.questions.attribution.fitted import Fitted
from stylotree.style.classifier.scores import CLASSIFIERS
from stylotree.style.embedding import Population
from stylotree.style.similarity import Similarities
from stylotree.training.calibration_fit import untrained

# Invented words are in no language that the engine knows, so only the case's own scores apply.
INVENTED = Method("xx", DEFAULT, CASE_ALONE)
EVERYTHING = Method("en", DEFAULT, ALL_INPUTS, has_encoder=True)
BOUNDS_SHAPE = (len(INPUTS), 2, len(WORD_BANDS) + 1, len(KNOWN_WORD_BANDS) + 1, 2)
_WIDTH = 400


def shipped():
    return load_engine(shipped_engine())


def stating(differ, method=EVERYTHING):
    return replace(method, kinds=StatedKinds(differ=differ))


def fit(sizes, reference=(), **options):
    writers, texts, authors = known_texts(sizes, **{"habits": 1.0, "words": 300} | options)
    return writers, texts, Fitted.fit(shipped(), INVENTED, list(zip(authors, texts, strict=True)), reference)


def random_vectors(seed, writers, texts):
    """Of the texts and of the writers, by family. They share a direction, as those of one genre do."""
    random = np.random.default_rng(seed)
    shape = (len(FAMILIES), texts + writers, _WIDTH)
    vectors = random.normal(size=shape) + 0.2 * random.normal(size=(len(FAMILIES), 1, _WIDTH))
    vectors *= random.uniform(0.6, 1, (*shape[:2], 1)) / np.linalg.norm(vectors, axis=2, keepdims=True)
    return np.split(vectors.astype(np.float32), [texts], axis=1)


def random_scores(seed, writers, candidates=None, texts=3):
    """Every family applies to every text and writer."""
    random, (questioned, known) = np.random.default_rng([seed, 1]), random_vectors(seed, writers, texts)

    def sizes(count):
        own_texts = random.integers(1, 3, count)
        passages = own_texts * random.integers(1, 3, count)
        return np.column_stack([passages * random.integers(20, 700, count), passages, own_texts])

    questioned_sizes, writer_sizes, embedded = sizes(texts), sizes(writers), slice(-len(CLASSIFIERS))
    arrays = [questioned @ known.mT, known @ known.mT, np.vecdot(questioned, questioned)]
    arrays.append(random.normal(0.08, 0.03, (len(FAMILIES), writers)).astype(np.float32) * (writer_sizes[:, 2] > 1))
    found = Similarities.joined(
        [
            Similarities(FAMILIES[embedded], *(array[embedded] for array in arrays)),
            Similarities.of_scores(dict(zip(CLASSIFIERS.values(), arrays[0][embedded.stop :], strict=True))),
        ]
    )
    *sides, [centre] = (random.normal(size=(n, 7)).astype(np.float32) for n in (texts, writers, 1))
    usual = (dict.fromkeys(FAMILIES[:3], similarity) for similarity in (0.08, 0.01))
    population = Population("notes", "notes", 30, centre, np.eye(7), *usual, np.empty(0))
    return Scores(found, questioned_sizes, writer_sizes, candidates or writers, Registers(*sides, population, 3))


def every_pair(scores):
    return np.nonzero(np.arange(scores.candidates) != scores.gone[:, None])


def all_inputs(scores):
    return as_arrays(inputs_for(scores, FAMILIES, *every_pair(scores)))


def random_calibration(seed):
    """With any weights at all, for what must hold by the calibration's form alone."""
    calibration, random = untrained(all_inputs(random_scores(seed, writers=7, texts=20))), np.random.default_rng(seed)
    for array in calibration.parameters.values():
        array += random.normal(0, 0.3, array.shape).astype(np.float32)
    return calibration


def invented_engine(seed, is_typical=True):
    """Any weights, and bounds that differ in every scope and band. It has no embedding, and nothing to quote."""
    random, scores = np.random.default_rng(seed), random_scores(0, 1)
    designs = {"notes": "shipped", "cards": "unseen", "both": "across, judged", "told": "across, stated"}
    tests = ShippedTests([PoolTests(name, name, "en", design, {}) for name, design in designs.items()])
    bounds = Bounds({scope: random.uniform(0.1, 3, BOUNDS_SHAPE) * [-1, 1] for scope in tests.by_scope})
    weights = np.zeros_like(typicality(scores.registers.population, scores.registers.writers, scores.writer_sizes))
    weights[0] = 1 if is_typical else -1
    return Engine({}, random_calibration(seed), weights.tolist(), bounds, tests)

"""The shipped engine, and small inputs for it."""

import numpy as np

from builders import known_texts
from stylotree.base.locations import shipped_engine
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.calibration_fit import _untrained
from stylotree.likelihood.context import FAMILIES, Scores, inputs_for
from stylotree.likelihood.engine import Method
from stylotree.likelihood.weights import load_engine
from stylotree.questions.attribution.fitted import Fitted
from stylotree.style.embedding import Population, StyleProfiles, StyleScores
from stylotree.style.similarity import Similarities

# Invented words are in no language that the engine knows, so only the case's own scores apply.
INVENTED = Method("xx", DEFAULT, None, False, None)


def shipped():
    return load_engine(shipped_engine())


def fit(sizes, reference=(), **options):
    writers, texts, authors = known_texts(sizes, **{"habits": 1.0, "words": 300} | options)
    return writers, texts, Fitted.fit(shipped(), INVENTED, list(zip(authors, texts, strict=True)), reference)


def random_scores(seed, writers, candidates=None, texts=3, spread=0.1):
    """Every family applies to every text and writer."""
    random, families = np.random.default_rng(seed), len(FAMILIES)

    def draw(*shape):
        return random.normal(0, spread, shape).astype(np.float32)

    def sizes(count):
        own_texts = random.integers(1, 3, count)
        passages = own_texts * random.integers(1, 3, count)
        return np.column_stack([passages * random.integers(50, 500, count), passages, own_texts])

    between, of_questioned, of_writers = (
        draw(families, writers, writers),
        *(draw(families, n, 4) for n in (texts, writers)),
    )
    questioned_sizes, writer_sizes = sizes(texts), sizes(writers)
    of_questioned[..., 0] = of_writers[..., 0] = 1
    of_writers[:, writer_sizes[:, 2] == 1, 1] = 0  # one text cannot be compared with itself
    found = Similarities(
        FAMILIES,
        draw(families, texts, writers),
        between + between.transpose(0, 2, 1),
        of_questioned,
        of_writers,
        draw(families, 2),
    )
    *sides, centre = (random.normal(size=(n, 7)).astype(np.float32) for n in (texts, writers, 1))
    population = Population("invented", "invented", 30, StyleProfiles({}, centre), np.eye(7), np.empty(0))
    registers = StyleScores([], *sides, population, 3, 5)
    return Scores(found, questioned_sizes, writer_sizes, candidates or writers, registers)


def every_pair(scores):
    return np.nonzero(np.arange(scores.candidates) != scores.gone[:, None])


def random_calibration(seed):
    """With any weights at all, for what must hold by the calibration's form alone."""
    scores, random = random_scores(seed, writers=7, texts=20), np.random.default_rng(seed)
    calibration = _untrained(inputs_for(scores, *every_pair(scores)))
    for array in calibration.parameters.values():
        array += random.normal(0, 0.3, array.shape).astype(np.float32)
    return calibration

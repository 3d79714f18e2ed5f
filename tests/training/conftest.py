import pytest
from joblib import parallel_config

from builders import invented_prose
from stylotree.training import calibration_fit, folds
from stylotree.training.library import Library
from stylotree.training.pool_files import parser_for
from stylotree.training.pools import MIN_WRITERS, Pool
from stylotree.training.store import open_store


@pytest.fixture(scope="session")
def pools():
    """Each writer has three texts, and a few have a last one of two passages."""

    def pool(name, fold):
        sentences = ([6, 8, 90 if writer < 3 else 7] for writer in range(MIN_WRITERS))
        texts = [
            invented_prose(100 * fold + w, n, size) for w, own in enumerate(sentences) for n, size in enumerate(own)
        ]
        parses = list(parser_for("en").parse(texts))
        return Pool(name, name, [parses[first : first + 3] for first in range(0, len(parses), 3)], fold)

    return {name: pool(name, fold) for name, fold in (("notes", 0), ("cards", 1), ("slips", 3))}


@pytest.fixture(scope="session")
def library(pools, tiny_encoder):
    with open_store(None) as store:
        yield Library(pools, store, str(tiny_encoder))


@pytest.fixture(scope="session")
def folds_once(library):
    return folds.Folds(library)


@pytest.fixture
def small_folds(folds_once, monkeypatch):
    for name, count in {"LONE_CASES": 4, "CASES_WITH_OTHERS": 2, "SETS": 1, "CLASSES": 1, "_FEWEST_CASTS": 1}.items():
        monkeypatch.setattr(folds, name, count)
    monkeypatch.setattr(calibration_fit, "STEPS", 20)
    with parallel_config("sequential"):
        yield folds_once

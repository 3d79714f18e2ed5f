"""Nobody who is tested has been in the fit."""

import zlib
from dataclasses import replace

import pytest

from builders import Writer
from stylotree.case.codec import encode
from stylotree.training import folds
from stylotree.training.folds import Folds
from stylotree.training.library import Library
from stylotree.training.pools import FOLDS, Pool
from stylotree.training.rules_fit import Trial, apart_from


def is_left_out(pool, writer, fold):
    return fold in (pool.fold, pool.fold_of(writer))


@pytest.fixture(scope="module")
def many():
    """Two kinds in each fold, and people who write in two. These are only drawn, and never read."""
    writers = [[Writer(seed).write(20)] * 4 for seed in range(44)]
    pools = [Pool(f"pool {n}", "", writers, n % FOLDS) for n in range(2 * FOLDS)]
    pools.append(Pool("cross-both", "", writers, 2, kinds=[list("aabb")] * len(writers)))
    return Folds(Library({pool.name: pool for pool in pools}, None, ""))


def test_every_writer_of_a_case_is_left_out_of_its_two_folds_and_of_no_other(many):
    pools, strangers = many.library.pools, 0
    for cell in many.cells:
        people = {one[:2] for case in [*cell.cases, *cell.sets, *cell.classes] for one in case.excerpts}
        assert {frozenset([pools[name].fold, pools[name].fold_of(n)]) for name, n in people} == {frozenset(cell.folds)}
        strangers += sum(name != cell.cast.pool.name for name, _ in people)
    assert strangers


@pytest.mark.parametrize("fold", range(FOLDS))
def test_a_rule_is_fitted_on_nobody_whom_its_fold_tests(many, fold):
    cells = apart_from(fold, [Trial(cell, own, "", cell) for cell in many.cells for own in cell.folds])
    assert cells
    assert not any(is_left_out(cell.cast.pool, writer, fold) for cell in cells for writer in cell.cast.writers)


def test_people_with_two_kinds_meet_only_the_fold_without_their_pools(many, monkeypatch):
    monkeypatch.setattr(Folds, "embeddings", lambda *_: {"en": None})
    tested = [(fold, cell) for fold in range(FOLDS) for cell in many.tested_in(fold)]
    assert {fold for fold, cell in tested if cell.cast.pool.kinds} == {2}
    assert all(fold in cell.folds for fold, cell in tested)
    assert {cell.design(fold) for fold, cell in tested if fold == cell.cast.pool.fold} == {"unseen"}


@pytest.mark.parametrize("fold", [1, 2])
def test_a_folds_embedding_is_the_same_whatever_its_genres_and_writers_wrote(fold, small_folds, library):
    other = library.pools["slips"].writers[5]
    pools = {
        name: replace(
            pool, writers=[other if is_left_out(pool, n, fold) else own for n, own in enumerate(pool.writers)]
        )
        for name, pool in library.pools.items()
    }
    changed = Folds(Library(pools, library.store, library.encoder))
    assert changed.library.digest != library.digest
    assert encode(changed.embeddings(fold)) == encode(small_folds.embeddings(fold))
    assert encode(changed.embeddings(0)) != encode(small_folds.embeddings(0))


@pytest.mark.parametrize("fold", range(FOLDS))
def test_a_folds_calibration_is_fitted_on_none_of_its_genres_and_writers(fold, small_folds, library, monkeypatch):
    fit, taught = folds.fit_calibration, []
    monkeypatch.setattr(folds, "fit_calibration", lambda trials, start: taught.append(trials) or fit(trials, start))
    small_folds.engine(fold)
    left_out = {
        zlib.crc32(str((pool.name, writer, number)).encode())
        for pool in library.pools.values()
        for writer, own in enumerate(pool.writers)
        for number in range(len(own))
        if is_left_out(pool, writer, fold)
    }
    [trials], every = taught, small_folds.trials.about
    tested = set(every["text"][every["embedding"] == fold].tolist())
    assert tested and tested <= left_out
    assert len(trials) and left_out.isdisjoint(trials.about["text"].tolist())

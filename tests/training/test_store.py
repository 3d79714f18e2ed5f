import shutil
from dataclasses import replace

import pytest

from stylotree.training import folds, store
from stylotree.training.library import Library
from stylotree.training.store import code_digest, open_store


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the package, for the digests to read."""
    copy = shutil.copytree(store._PACKAGE, tmp_path / "source", ignore=shutil.ignore_patterns("__pycache__", "example"))
    monkeypatch.setattr(store, "_PACKAGE", copy)
    code_digest.cache_clear()
    yield copy
    code_digest.cache_clear()


def test_a_step_is_kept_for_the_next_run_under_all_that_it_rests_on(tmp_path):
    with open_store(tmp_path / "cache") as first:
        assert first.kept("pool", [b"texts", 1], str, lambda: "old") == "old"
    with open_store(tmp_path / "cache") as again:
        asked = [("pool", [b"texts", 1]), ("pool", [b"others", 1]), ("pool", [b"texts", 2]), ("trials", [b"texts", 1])]
        assert [again.kept(*one, str, lambda: "new") for one in asked] == ["old", "new", "new", "new"]


@pytest.mark.parametrize(
    ("file", "steps"),
    [
        ("evidence/cleaning/replies.py", {"pool"}),
        ("features/presets.py", {"classifier", "embedding", "trials"}),
        ("style/classifier/ridge.py", {"classifier", "trials"}),
        ("training/embedding_fit.py", {"embedding", "trials"}),
        ("likelihood/context.py", {"trials"}),
        ("likelihood/engine.py", {"trials"}),
        ("report/pdf.py", set()),
    ],
)
def test_a_change_to_the_code_repeats_the_steps_that_rest_on_it(file, steps, source):
    with open_store(None) as kept:
        for step in store._CODE:
            kept.kept(step, [], str, lambda: "old")
        (source / file).write_text(f"{(source / file).read_text()}\nCHANGED = True\n")
        code_digest.cache_clear()
        assert {step for step in store._CODE if kept.kept(step, [], str, lambda: "new") == "new"} == steps


def test_a_librarys_digest_follows_its_texts_its_folds_and_its_encoder(pools):
    notes = pools["notes"]
    shorter = replace(notes, writers=[*notes.writers[:-1], notes.writers[-1][:-1]])
    changed = [(notes, "one"), (notes, "other"), (shorter, "one"), (replace(notes, fold=2), "one")]
    digests = [Library({"notes": pool}, None, encoder).digest for pool, encoder in [*changed, (replace(notes), "one")]]
    assert (len(set(digests)), digests[0]) == (len(changed), digests[-1])


def test_trials_are_scored_again_when_the_calibration_reads_other_inputs(small_folds, monkeypatch):
    cell = small_folds.cells[0]
    asked = cell.cast.pool, cell.cases, cell.fold
    first = small_folds.scored(*asked)
    monkeypatch.setattr(Library, "scores", lambda *_: 1 / 0)
    assert len(small_folds.scored(*asked)) == len(first)
    monkeypatch.setattr(folds, "CONDITIONS", folds.CONDITIONS[::-1])
    with pytest.raises(ZeroDivisionError):
        small_folds.scored(*asked)

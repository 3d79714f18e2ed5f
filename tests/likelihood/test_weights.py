import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from case_files import current_results, is_current
from engines import all_inputs, invented_engine, random_scores, shipped
from samples import LETTER, MARJORIE
from stylotree import StylotreeError, attribute, verify
from stylotree.base.locations import shipped_engine
from stylotree.case.store import Case
from stylotree.likelihood import weights
from stylotree.likelihood.calibration import NAMES
from stylotree.likelihood.card import CARD_FILE, WEIGHTS_FILE, Card, read_card, write_card
from stylotree.likelihood.weights import load_engine, save_engine
from stylotree.style.pretrained import REVISIONS, ROBERTA
from stylotree.training.pool_files import pool_files


@pytest.fixture
def model(tmp_path):
    yield shutil.copytree(shipped_engine(), tmp_path / "models/engine")
    weights._digest.cache_clear()


def test_the_shipped_model_is_small_and_has_every_pool_with_its_terms():
    files, card = list(shipped_engine().iterdir()), read_card(shipped_engine())
    assert {path.suffix for path in files} <= {".json", ".safetensors", ".md"}
    assert sum(path.stat().st_size for path in files) < 40e6
    assert [(source.name, source.terms) for source in card.sources] == [(p.title, p.terms) for p in pool_files()]
    populations = [pool for pool in pool_files() if not pool.name.startswith("cross-")]
    assert all(shipped().populations(pool.language)[pool.name] == pool.title for pool in populations)
    assert {pool.name for pool in shipped().tests.pools} == {pool.name for pool in pool_files()}
    assert len(REVISIONS[card.encoder]) == 40


def test_an_engine_is_the_same_after_saving(model):
    save_engine(model, shipped())
    inputs, again = all_inputs(random_scores(0, 3)), load_engine(model)
    np.testing.assert_array_equal(*(one.calibration.weigh(inputs) for one in (again, shipped())))
    assert (again.rules, again.familiarity) == (shipped().rules, shipped().familiarity)


@pytest.mark.parametrize("change", [lambda names: names[::-1], lambda names: (*names[:-1], "another")])
@pytest.mark.parametrize("part", NAMES)
def test_a_model_whose_inputs_have_other_names_or_another_order_is_refused(part, change, tmp_path):
    engine = invented_engine(0)
    for folder, names in (("ours", NAMES), ("theirs", NAMES | {part: change(NAMES[part])})):
        save_engine(tmp_path / folder, replace(engine, calibration=replace(engine.calibration, names=names)))
        write_card(tmp_path / folder, Card("engine", ROBERTA, [], {}))
    assert load_engine(tmp_path / "ours").calibration.names == NAMES
    with pytest.raises(StylotreeError, match="was fitted to other inputs"):
        load_engine(tmp_path / "theirs")


def test_a_model_with_other_parts_is_refused(tmp_path):
    save_engine(tmp_path, invented_engine(0))
    write_card(tmp_path, Card("engine", ROBERTA, [], {}))
    (tmp_path / "model.json").write_text('{"embeddings": {}}')
    with pytest.raises(StylotreeError, match="was fitted to other inputs"):
        load_engine(tmp_path)


@pytest.mark.parametrize("change", ["weights", "revision"])
def test_a_changed_model_or_encoder_makes_results_stale(change, model, evidence, tmp_path, monkeypatch):
    monkeypatch.setattr("stylotree.base.locations.app_folder", lambda: tmp_path)
    attribute(evidence / "known", LETTER, parser="none", case=tmp_path / "case")
    verify(MARJORIE, LETTER, case=tmp_path / "case")
    with Case.open(tmp_path / "case") as case:
        (model / WEIGHTS_FILE).touch()
        assert (is_current(case), all(current_results(case).values())) == (True, True)
        if change == "weights":
            engine = load_engine(model)
            next(iter(engine.calibration.parameters.values()))[0] += 0.01
            save_engine(model, engine)
        else:
            monkeypatch.setitem(REVISIONS, ROBERTA, "0" * 40)
            weights._digest.cache_clear()  # as in a new process
        assert (is_current(case), any(current_results(case).values())) == (False, False)


def test_a_model_of_the_first_release_must_be_trained_again(tmp_path):
    card = {"kind": "siamese", "encoder": ROBERTA, "sources": [{"name": "ours", "terms": "none"}], "measured": {}}
    (tmp_path / CARD_FILE).write_text(json.dumps(card))
    with pytest.raises(StylotreeError, match=r"earlier method\. Run `stylotree train-verifier` on its data again"):
        verify(MARJORIE, LETTER, model=tmp_path)


@pytest.mark.parametrize("name", [WEIGHTS_FILE, "model.json"])
@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(path.read_bytes()[:999]), lambda path: path.unlink()])
def test_a_damaged_model_is_explained(name, damage, model):
    damage(model / name)
    with pytest.raises(StylotreeError, match="is damaged"):
        load_engine(model)

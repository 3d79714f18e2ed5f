import csv
import json
import lzma
import math

import numpy as np
import pytest
import torch
from joblib import parallel_config
from safetensors.torch import load_file

from builders import invented_prose, write_reference
from stylotree import StylotreeError, attribute, changes, group, screen, verify
from stylotree.cli import main
from stylotree.likelihood.card import read_card
from stylotree.likelihood.comparison import ENCODER_FAMILY
from stylotree.likelihood.weights import load_engine
from stylotree.published import hybrid_training
from stylotree.published.hybrid import HybridNetwork, focal_loss, pair_features
from stylotree.published.pairs import LabelledPair, read_pairs
from stylotree.style.embedding import ENCODED
from stylotree.style.pretrained import ROBERTA, pretrained_folder
from stylotree.training import calibration_fit, folds, library, rules_fit
from stylotree.workflow import training

POOLS = [
    {"name": "notes", "title": "notes", "terms": "ours", "fold": 0},
    {"name": "cards", "title": "postcards", "terms": "not for sale", "fold": 3},
    {"name": "cross-both", "title": "notes beside postcards", "terms": "ours", "fold": 0},
    {"name": "zettel", "title": "Zettel", "terms": "ours", "fold": 1, "language": "de"},
]
# Each kind of writing has words of its own.
WORDING = {
    "notes": {},
    "cards": {" the ": " that ", " on ": " last ", " in a ": " in no ", " for ": " after "},
    "zettel": {" the ": " die ", " a ": " ein ", " with ": " mit ", " for ": " für "},
}


def written(kind, writer, number, sentences=14):
    text = invented_prose(writer, number, sentences)
    for word, own in WORDING[kind].items():
        text = text.replace(word, own)
    return text


def write_pool(folder, number):
    name = POOLS[number]["name"]
    kinds, file = ([name] * 4, f"pool-{name}") if name in WORDING else (["notes", "notes", "cards", "cards"], name)
    rows = [
        {"author": writer, "genre": kind, "text": written(kind, 1000 * (number + 1) + writer, n)}
        for writer in range(20)
        for n, kind in enumerate(kinds)
    ]
    (folder / f"{file}.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))


def install(patch, folder):
    """Makes `models` in that folder the shipped ones."""
    patch.setattr("stylotree.base.locations.app_folder", lambda: folder)


def fit(folder, out):
    return main(["fit", *map(str, [folder, "--out", out, "--cache", folder / "cache"])])


@pytest.fixture(scope="module")
def small_fits(tiny_encoder):
    with pytest.MonkeyPatch.context() as patch, parallel_config("sequential"):
        for name, count in {"LONE_CASES": 10, "CASES_WITH_OTHERS": 3, "SETS": 2, "CLASSES": 1}.items():
            patch.setattr(folds, name, count)
        patch.setattr(folds, "_FEWEST_CASTS", 8)
        patch.setattr(rules_fit, "SPLICES", {False: 4, True: 4})
        patch.setattr(rules_fit, "SIDES", (300,))
        patch.setattr(calibration_fit, "STEPS", 40)
        patch.setattr(training, "ROBERTA", str(tiny_encoder))
        yield


@pytest.fixture(scope="module")
def fitted_once(small_fits, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fitted")
    (folder / "models").mkdir()
    (folder / "models/pools.json").write_text(json.dumps(POOLS))
    for number in range(len(POOLS)):
        write_pool(folder, number)
    with pytest.MonkeyPatch.context() as patch:
        install(patch, folder)
        assert fit(folder, folder / "models/engine") == 0
    return folder


@pytest.fixture
def fitted(fitted_once, monkeypatch):
    """What `stylotree fit` made of the invented pools, in the shipped model's place."""
    install(monkeypatch, fitted_once)
    return fitted_once / "models/engine"


@pytest.fixture
def writers(tmp_path):
    """Four who are in no pool, each with earlier work and a new text."""
    write_reference(tmp_path / "known", writers=4, texts=3)
    for writer in range(4):
        (tmp_path / f"new/writer {writer}").mkdir(parents=True)
        (tmp_path / f"new/writer {writer}/new.txt").write_text(invented_prose(writer, 9))
    return tmp_path


@pytest.fixture
def pairs_file(tmp_path):
    with (tmp_path / "pairs.csv").open("w", newline="") as file:
        rows = [
            (n, f"{invented_prose(n, 0, 6)} [SNIPPET] {invented_prose(n + n % 2 * 99, 1, 6)}", 1 - n % 2)
            for n in range(56)
        ]
        csv.writer(file).writerows([("ID", "TEXT", "LABEL"), *rows])
    return tmp_path / "pairs.csv"


def judged(model, folder, writers=8, sentences=8):
    """Results for pairs by one unseen writer, and for pairs by two."""
    for writer in range(500, 500 + writers):
        for kind, second in (("one", writer), ("two", writer + 50)):
            problem = folder / f"problems/{kind} {writer}"
            problem.mkdir(parents=True)
            (problem / "known.txt").write_text(invented_prose(writer, 0, sentences))
            (problem / "unknown.txt").write_text(invented_prose(second, 1, sentences))
    results = verify(problems=folder / "problems", model=model).results
    return results[:writers], results[writers:]


def total_log_ratio(results):
    return sum(result.log10_lr or 0 for result in results)


def test_the_eight_features():
    assert pair_features("Go, go. Stop now!", "It is", (0.9, 0.2)) == pytest.approx([0.75, 0, 3, 0.25, 12, 5, 17, 0.7])


def test_focal_loss():
    loss = focal_loss(torch.log(torch.tensor([[0.8, 0.2], [0.8, 0.2]])), torch.tensor([0, 1]), torch.tensor([0.5, 2.0]))
    assert loss.item() == pytest.approx((0.5 * 0.2**2 * -math.log(0.8) + 2 * 0.8**2 * -math.log(0.2)) / 2)


def test_the_described_shapes():
    network = HybridNetwork(pretrained_folder(ROBERTA))
    linear = [layer for layer in [*network.projection, *network.head] if isinstance(layer, torch.nn.Linear)]
    assert [(layer.in_features, layer.out_features) for layer in linear] == [(8, 64), (832, 256), (256, 2)]


@pytest.mark.parametrize(
    "content",
    [
        'ID,TEXT,LABEL\n0,"Café, yes [SNIPPET] no",1\n'.encode(),
        'My pairs\r\n\r\nlabel;text\r\n1;"Café, yes[SNIPPET]\nno"\r\n;\r\n'.encode("utf-8-sig"),
        "TEXT\tLABEL\nCafé, yes [SNIPPET] no\t1.0\n".encode("utf-16"),
    ],
)
def test_pairs_are_read_as_spreadsheets_save_them(content, tmp_path):
    (tmp_path / "p.csv").write_bytes(content)
    assert read_pairs(tmp_path / "p.csv") == [LabelledPair("Café, yes", "no", True)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\n1,2", "no TEXT and LABEL"),
        ("TEXT,LABEL\nalone,1", "line 2: TEXT"),
        ("TEXT,LABEL\na [SNIPPET] b,2", "'2'"),
    ],
)
def test_bad_pairs_are_explained(content, cause, tmp_path):
    (tmp_path / "p.csv").write_text(content)
    with pytest.raises(StylotreeError, match=cause):
        read_pairs(tmp_path / "p.csv")


def test_the_hybrid_resumes_exactly_and_can_then_be_used(pairs_file, tiny_encoder, tmp_path, monkeypatch):
    def interrupt(stage, done):
        if stage == "Training" and done > 0.6:
            raise KeyboardInterrupt

    monkeypatch.setattr(hybrid_training, "STEPS_PER_CHECKPOINT", 2)
    with pytest.raises(KeyboardInterrupt):
        hybrid_training.train_hybrid(read_pairs(pairs_file), tmp_path / "resumed", [], 1, str(tiny_encoder), interrupt)
    assert list((tmp_path / "resumed").glob("checkpoint*"))
    for name in ("resumed", "straight"):
        options = ["--train", "hybrid", "--epochs", "1", "--encoder", tiny_encoder, "--out", tmp_path / name]
        assert main(["train-verifier", *map(str, [pairs_file, *options])]) == 0
    torch.testing.assert_close(
        *(load_file(tmp_path / name / "weights.safetensors") for name in ("resumed", "straight"))
    )

    [result], _ = judged(tmp_path / "resumed", tmp_path, writers=1)
    assert result.log10_lr is None
    assert len(result.families[-1].habits) == 8
    assert "joined-pair hybrid" in result.model


def test_one_command_fits_every_pool_with_its_tests_and_every_questions_rule(fitted):
    engine = load_engine(fitted)
    assert [list(engine.populations(language)) for language in ("en", "de")] == [["notes", "cards"], ["zettel"]]
    assert [tuple(engine.embeddings[language].projections) for language in ("en", "de")] == [ENCODED, ()]
    assert {(pool.name, pool.design) for pool in engine.tests.pools} == {
        *((name, design) for name in ("notes", "cards") for design in ("shipped", "unseen")),
        *(("cross-both", design) for design in ("across, judged", "across, stated")),
        ("zettel", "shipped"),  # without its only pool, a language has no embedding to test
    }
    assert engine.bounds.by_scope.keys() == engine.tests.by_scope.keys()
    assert set(engine.rules.grouping) == set(engine.rules.changes) == set(rules_fit.SEARCHED_WITH)
    card = read_card(fitted)
    assert [(source.name, source.terms) for source in card.sources] == [(p["title"], p["terms"]) for p in POOLS]
    assert min(card.measured[f"AUC, shipped, {name}"] for name in ("alone", "with other writers")) > 0.7


def test_a_missing_pool_stops_the_fit_before_it_writes_anything(tmp_path, monkeypatch, capsys):
    install(monkeypatch, tmp_path)
    (tmp_path / "models").mkdir()
    (tmp_path / "models/pools.json").write_text(json.dumps(POOLS))
    for number, file in enumerate(["pool-notes", "pool-cards", "cross-both", "pool-zettel"]):
        assert fit(tmp_path, tmp_path / "early") == 2
        assert f"{file}.jsonl.xz is missing" in capsys.readouterr().err
        write_pool(tmp_path, number)
    assert not (tmp_path / "early").exists()


def test_a_second_fit_repeats_no_slow_step_and_gives_the_same_model(fitted, fitted_once, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "_classify", None)
    monkeypatch.setattr(folds, "fit_embedding", None)
    monkeypatch.setattr("stylotree.style.encoder._encode", None)
    assert fit(fitted_once, tmp_path) == 0
    first, again = (load_file(folder / "weights.safetensors") for folder in (fitted, tmp_path))
    assert first.keys() == again.keys()
    for name, array in first.items():  # threads add in any order, which moves a float's last digit
        np.testing.assert_allclose(again[name], array, rtol=0, atol=1e-5)


def test_the_fitted_model_attributes_and_verifies(fitted, writers, default_encoder):
    results = attribute(writers / "known", writers / "new").results
    assert [result.ranking[0].author for result in results] == [f"writer {n}" for n in range(4)]
    assert all(ENCODER_FAMILY in result.inputs and result.shipped_error_rates for result in results)
    own, *others = verify(writers / "known/writer 0", writers / "new").results
    assert own.log10_lr > 0
    assert own.score > max(other.score for other in others)
    assert (own.has_encoder, own.alternative.population) == (True, "notes")


def test_the_fitted_model_screens_groups_and_looks_for_changes(fitted, writers, default_encoder):
    found = screen(writers / "known", writers / "new")
    assert ([result.rank for result in found.results], found.has_encoder) == ([1] * 4, True)
    grouping = group(writers / "known")
    assert (sum(map(len, grouping.groups)), grouping.tests.sets > 0) == (12, True)
    assert 1 <= grouping.writers[0] <= len(grouping.groups) <= grouping.writers[1] <= 12
    first, second = (invented_prose(writer, 20, sentences=32) for writer in (0, 1))
    (writers / "joined.txt").write_text(f"{first} {second}")
    [hands] = changes(writers / "joined.txt").results
    assert (hands.likeliest or hands.changes[0]).word == pytest.approx(len(first.split()), abs=40)
    assert "the search found" in hands.reliability


@pytest.mark.parametrize("command", ["attribute", "verify", "screen"])
@pytest.mark.parametrize(
    ("options", "is_small", "is_used"),
    [
        ([], True, True),
        ([], False, False),
        (["--encoder"], False, True),
        (["--no-encoder"], True, False),
        (["--parser", "none"], True, False),
        (["--parser", "none", "--encoder"], True, True),
    ],
)
def test_the_encoder_reads_small_cases_unless_an_option_says_otherwise(
    command, options, is_small, is_used, fitted, writers, request, capsys
):
    if is_small:
        request.getfixturevalue("default_encoder")
    known = writers / ("known/writer 0" if command == "verify" else "known")
    new = writers / ("new" if command == "screen" else "new/writer 0")
    capsys.readouterr()
    assert main([command, str(known), str(new), *options, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    has_encoder = printed["has_encoder"] if command == "screen" else ENCODER_FAMILY in printed["results"][0]["inputs"]
    assert has_encoder == (is_used or (command == "verify" and not options))  # a lone candidate always has it


def test_the_head_trains_on_pairs_and_keeps_the_shipped_terms_and_tests_across_kinds(fitted, pairs_file, tmp_path):
    assert (
        main(["train-verifier", str(pairs_file), "--out", str(tmp_path / "m"), "--source", "our files", "secret"]) == 0
    )
    same, other = judged(tmp_path / "m", tmp_path)
    assert total_log_ratio(same) > 0 > total_log_ratio(other)
    assert {result.population.name for result in same if result.population} == {"our files"}
    assert "our files: secret;" in same[0].model
    assert "postcards: not for sale" in same[0].model
    assert {"our files", "across, judged", "across, stated"} <= set(load_engine(tmp_path / "m").bounds.by_scope)


def test_the_whole_model_trains_on_author_folders(tiny_encoder, small_fits, tmp_path):
    write_reference(tmp_path / "writers", writers=40, texts=3)
    options = ["--train", "siamese", "--encoder", tiny_encoder, "--out", tmp_path / "m"]
    assert main(["train-verifier", *map(str, [tmp_path / "writers", *options])]) == 0
    assert read_card(tmp_path / "m").measured["AUC, shipped, alone"] > 0.7
    same, other = judged(tmp_path / "m", tmp_path, sentences=14)  # as long as those that it learned from
    assert total_log_ratio(same) > 0 > total_log_ratio(other)

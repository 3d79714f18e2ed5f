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
from stylotree import StylotreeError, verify
from stylotree.cli import main
from stylotree.likelihood import calibration_fit, fitting, library
from stylotree.likelihood.card import read_card
from stylotree.likelihood.weights import load_engine
from stylotree.published import hybrid_training
from stylotree.published.hybrid import HybridNetwork, focal_loss, pair_features
from stylotree.published.pairs import LabelledPair, read_pairs
from stylotree.style.pretrained import ROBERTA, pretrained_folder, quiet_transformers
from stylotree.workflow import training
from stylotree.workflow.pools import PoolFile


@pytest.fixture(scope="module")
def tiny_encoder(tmp_path_factory):
    """RoBERTa's architecture and tokenizer, untrained and narrow."""
    folder, transformers = tmp_path_factory.mktemp("encoder"), quiet_transformers()
    real = pretrained_folder(ROBERTA)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 4}
    torch.manual_seed(0)
    transformers.AutoModel.from_config(transformers.AutoConfig.from_pretrained(real, **sizes)).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(real).save_pretrained(folder)
    return folder


@pytest.fixture
def small_simulations(monkeypatch):
    monkeypatch.setattr(fitting, "_CASES", dict.fromkeys(fitting._CASES, 80))
    monkeypatch.setattr(fitting, "_PAIRS", dict.fromkeys(fitting._PAIRS, 20))
    monkeypatch.setattr(calibration_fit, "_STEPS", 200)
    monkeypatch.setattr(calibration_fit, "_STEPS_FROM_A_START", 100)
    with parallel_config("sequential"):
        yield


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


def test_the_head_trains_on_pairs_and_keeps_the_shipped_terms(pairs_file, small_simulations, tmp_path):
    assert (
        main(["train-verifier", str(pairs_file), "--out", str(tmp_path / "m"), "--source", "our files", "secret"]) == 0
    )
    same, other = judged(tmp_path / "m", tmp_path)
    assert total_log_ratio(same) > 0 > total_log_ratio(other)
    assert {result.population.name for result in same if result.population} == {"our files"}
    assert "our files: secret;" in same[0].model
    assert "non-commercial" in same[0].model


def test_the_whole_model_trains_on_author_folders(tiny_encoder, small_simulations, tmp_path):
    write_reference(tmp_path / "writers", writers=48, texts=3)
    options = ["--train", "siamese", "--encoder", tiny_encoder, "--out", tmp_path / "m"]
    assert main(["train-verifier", *map(str, [tmp_path / "writers", *options])]) == 0
    assert read_card(tmp_path / "m").measured["AUC, one candidate, all lengths"] > 0.7
    same, other = judged(tmp_path / "m", tmp_path, sentences=14)  # as long as those that it learned from
    assert total_log_ratio(same) > 0 > total_log_ratio(other)


def test_one_command_fits_every_pool_and_resumes(tiny_encoder, small_simulations, tmp_path, monkeypatch, capsys):
    files = [
        PoolFile("notes", "notes", "ours"),
        PoolFile("cards", "cards", "ours"),
        PoolFile("de", "Zettel", "x", "de"),
    ]
    monkeypatch.setattr(fitting, "_CASES", dict.fromkeys(fitting._CASES, 30))
    monkeypatch.setattr(fitting, "_PAIRS", dict.fromkeys(fitting._PAIRS, 5))
    monkeypatch.setattr(calibration_fit, "_STEPS", 20)
    monkeypatch.setattr("stylotree.questions.grouping.fitting._STEPS", 20)
    monkeypatch.setattr("stylotree.questions.grouping.trials._SETS", {"not tested": 6, "calibration": 6, "test": 3})
    monkeypatch.setattr("stylotree.questions.changes.fitting._SPLICES", {None: {"calibration": (10, 0)}})
    monkeypatch.setattr(training, "pool_files", lambda: files)
    monkeypatch.setattr(training, "ROBERTA", str(tiny_encoder))
    monkeypatch.setattr(training, "fit_class_model", lambda *_: None)

    def fit(name):
        return main(["fit", *map(str, [tmp_path, "--out", tmp_path / name, "--cache", tmp_path / "cache"])])

    for first, about in enumerate(files):
        assert fit("early") == 2
        assert f"pool-{about.name}.jsonl.xz is missing" in capsys.readouterr().err
        rows = [{"author": w, "text": invented_prose(100 * first + w, n, 5)} for w in range(22) for n in range(2)]
        (tmp_path / f"pool-{about.name}.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))
    assert not (tmp_path / "early").exists()
    assert fit("first") == 0
    engine = load_engine(tmp_path / "first")
    assert [list(engine.populations(language)) for language in ("en", "de")] == [["notes", "cards"], ["de"]]

    assert (tmp_path / "grouping.json").is_file() and (tmp_path / "changes.json").is_file()

    monkeypatch.setattr(library, "_classify", None)
    monkeypatch.setattr("stylotree.style.encoder._encode", None)
    assert fit("again") == 0
    first, again = (load_file(tmp_path / name / "weights.safetensors") for name in ("first", "again"))
    assert first.keys() == again.keys()
    for name, array in first.items():  # threads add in any order, which moves a float's last digit
        np.testing.assert_allclose(again[name], array, rtol=0, atol=1e-5)

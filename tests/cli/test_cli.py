import json
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from stylotree.cli import main
from stylotree.parsing import spacy_parser
from stylotree.style.embedding import CHARACTERS, WORDS

LETTER = "disputed/letter about the treasurer.txt"


@pytest.fixture
def run(capsys):
    def run_json(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run_json


def test_attribute_gives_the_documented_json_offline_and_leaves_no_files(run, evidence, tmp_path, monkeypatch):
    (evidence / "disputed/empty.txt").touch()
    (evidence / "disputed/short.txt").write_text("Only five words are here.")
    monkeypatch.setattr(socket.socket, "connect", None)
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.rglob("*"))
    output = run("attribute", evidence / "known", evidence / "disputed")
    assert [(result["file"], result["verdict"], result["author"]) for result in output["results"]] == [
        ("letter about the treasurer.txt", "attributed", "Marjorie"),
        ("note on the gate.txt", "inconclusive", None),
        ("empty.txt", "refused", None),
        ("short.txt", "refused", None),
    ]
    scores = [entry["score"] for entry in output["results"][0]["ranking"]]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)
    assert set(output["results"][0]["ranking"][0]) == {"author", "score", "log10_lr"}
    assert not {"strength", "bar"} & set(output["results"][0])
    assert output["validation"]["accuracy"] == 1
    assert {finding["kind"] for finding in output["findings"]} == {"empty", "too-short"}
    assert set(tmp_path.rglob("*")) == before


def test_the_software_that_saved_the_texts_changes_nothing(run, evidence, tmp_path):
    clean = run("attribute", evidence / "known", evidence / LETTER)
    for path in [*evidence.glob("known/Dev/*"), evidence / LETTER]:
        text = textwrap.fill(path.read_text(), 50).replace("'", "’").replace("fi", "ﬁ").replace("\n", "\r\n")
        path.write_bytes(text.encode("utf-16"))
    archive = shutil.make_archive(tmp_path / "all", "zip", evidence, "known")
    assert run("attribute", archive, evidence / LETTER) == clean


def test_two_candidates_with_one_text_each_get_ratios_and_no_validation(run, evidence, tmp_path):
    shutil.rmtree(evidence / "known/Colin")
    for path in evidence.glob("known/*/[2-9]*"):
        path.unlink()
    output = run("attribute", evidence / "known", evidence / LETTER, "--report", tmp_path / "r.pdf")
    [result] = output["results"]
    assert [(entry["author"], entry["log10_lr"] > 0) for entry in result["ranking"]] == [
        ("Marjorie", True),
        ("Dev", False),
    ]
    assert (result["error_rates"], result["shipped_error_rates"]["source"]) == (None, "shipped")
    assert output["validation"] is None
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


def test_a_second_run_parses_nothing_and_uses_only_the_files_it_names(run, evidence, analysed, monkeypatch):
    shutil.rmtree(evidence / "known/Colin")
    fresh = run("attribute", evidence / "known", evidence / LETTER)["results"]
    monkeypatch.setattr(spacy_parser, "_parse_chunks", lambda *_: pytest.fail("parsed again"))
    again = run("attribute", evidence / "known", evidence / LETTER, "--case", analysed)["results"]
    assert [result["ranking"] for result in again] == [result["ranking"] for result in fresh]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["attribute", "nowhere", LETTER], "nowhere does not exist"),
        (["attribute", "known", LETTER, "--population", "sonnets"], "no population 'sonnets' for English. Choose one"),
        (["verify", "known/Dev", LETTER, "--population", "sonnets"], "no population 'sonnets' for English. Choose one"),
        (["verify", "known/Dev", LETTER, "--questioned-population", "sonnets"], "no population 'sonnets' for English"),
        (
            ["attribute", "known", LETTER, "--same-kind", "--population", "mail", "--questioned-population", "chat"],
            "yet like mail and chat",
        ),
        (["verify", "known/Dev", LETTER, "--model", "known"], "holds no finished verifier"),
        (["experiment", "known", "--parser", "none"], "has no parser"),
        (["fit", "known", "--out", "model"], ".jsonl.xz is missing"),
        (["attribute", "known", LETTER, "--case", LETTER], "not a Stylotree case"),
        (["attribute", "known", LETTER, "--report", "no/r.pdf"], "cannot be saved"),
        (["sngrams", "nowhere.txt"], "nowhere.txt"),
        (["sngrams", LETTER, "--type", "Tree"], "no sn-gram type"),
    ],
)
def test_a_job_that_cannot_run_exits_2_with_one_line(arguments, cause, evidence, monkeypatch, capsys):
    monkeypatch.chdir(evidence)
    assert main(arguments) == 2
    printed = capsys.readouterr()
    [line] = printed.err.splitlines()
    assert cause in line
    assert printed.out == ""


def test_the_masked_preset_and_the_cross_checks_reach_the_json(run, evidence):
    [default] = run("attribute", evidence / "known", evidence / LETTER)["results"]
    [masked] = run("attribute", evidence / "known", evidence / LETTER, "--preset", "topic-masked", "--cross-checks")[
        "results"
    ]
    assert masked["ranking"][0]["author"] == "Marjorie"
    assert set(default["inputs"]) - set(masked["inputs"]) == {WORDS, CHARACTERS}
    assert default["error_rates"]["outsiders_named"]["texts"] == 18
    assert [opinion["ranking"][0]["author"] for opinion in masked["cross_checks"]["methods"]] == ["Marjorie"] * 3


def test_sngrams(run, tmp_path):
    (tmp_path / "a.txt").write_text("The dog barked.")
    assert run("sngrams", tmp_path / "a.txt", "--type", "Word-DR", "--size", "3")["sngrams"] == {
        "barked[nsubj, punct]": 1,
        "barked[nsubj[det]]": 1,
    }


def test_the_wheel_works_outside_the_checkout(tmp_path, evidence):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", Path(__file__).parents[2]], check=True)
    assert {path.name.split("-")[0] for path in (tmp_path / "site").iterdir()} == {"bin", "stylotree"}
    program = """
        import stylotree
        from stylotree.base.locations import app_folder
        from streamlit.testing.v1 import AppTest
        assert "site" in app_folder().parts and (app_folder() / ".streamlit/config.toml").is_file()
        assert not AppTest.from_file(app_folder() / "app.py", default_timeout=60).run().exception
        print(stylotree.attribute("known", "disputed", report="r.pdf", encoder=False).results[0].author)
    """
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, '../site')\n{textwrap.dedent(program)}"]
    assert subprocess.check_output(command, cwd=evidence, text=True).strip() == "Marjorie"


@pytest.mark.parametrize(
    "program",
    [
        "from stylotree.cli import main\ntry: main(['--help'])\nexcept SystemExit: pass",
        "from streamlit.testing.v1 import AppTest\nassert not AppTest.from_file(sys.argv[1]).run(timeout=60).exception",
    ],
    ids=["--help", "the home page"],
)
def test_starting_imports_no_heavy_library(program, analysed):
    heavy = "print(sorted({'torch', 'spacy', 'stanza', 'transformers'} & set(sys.modules)))"
    command = [sys.executable, "-c", f"import sys\n{program}\n{heavy}", Path(__file__).parents[2] / "app.py"]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "[]"

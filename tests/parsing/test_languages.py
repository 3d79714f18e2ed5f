"""Stanza, and attribution outside English."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
import requests
import stanza

from engines import shipped
from stylotree import StylotreeError, attribute, verify
from stylotree.evidence.language import language_name
from stylotree.parsing import stanza_parser
from stylotree.parsing.parsers import ParserChoice
from stylotree.parsing.tree import Trees
from views import pdf_text

STANZA_FOLDER = os.environ.get("STYLOTREE_TEST_STANZA")
needs_weights = pytest.mark.skipif(not STANZA_FOLDER, reason="STYLOTREE_TEST_STANZA names no folder of English weights")
LETTER = "disputed/letter about the treasurer.txt"
GERMAN_SLOTS = {
    "Anna": ("Leider hat der Vorstand", "den Zaun am {}. Tag noch immer nicht", ", obwohl wir darum gebeten hatten."),
    "Bert": ("Na ja, ich habe", "das Tor halt {} Mal einfach so", "! Und dann war ich weg."),
}
TURKISH = language_name("tr")
TURKISH_SLOTS = (
    ("Ama", "Sonra", "Belki", "Yine de", "Çünkü", "Aslında"),
    ("ben", "komşumuz", "bahçıvan", "bir arkadaşım", "onlar da", "herkes"),
    ("dün akşam", "bu sabah", "her zaman", "yağmurdan önce", "çok dikkatle", "hiç durmadan"),
    ("kapıyı", "eski çiti", "bütün kutuları", "şu merdiveni", "küçük bahçeyi", "sandalyeleri"),
    ("boyadı", "taşıyacak", "temizliyordu", "satmış", "onarabilir", "buldu"),
    (".", "!", "...", ", değil mi?", "; hepsi bu.", " (sanırım)."),
)


def test_a_contraction_shares_its_tokens_place():
    words = [
        {"id": 1, "text": "Geh", "upos": "VERB", "head": 0, "deprel": "root", "start_char": 0, "end_char": 3},
        {"id": (2, 3), "text": "zum", "start_char": 4, "end_char": 7},
        {"id": 2, "text": "zu", "upos": "ADP", "head": 4, "deprel": "case"},
        {"id": 3, "text": "dem", "upos": "DET", "head": 4, "deprel": "det"},
        {"id": 4, "text": "Tor", "upos": "NOUN", "head": 1, "deprel": "obl", "start_char": 8, "end_char": 11},
    ]
    tokens = stanza_parser._tokens(stanza.Document([words, words[:1]]))
    trees = Trees.from_tokens("Geh zum Tor", tokens)
    assert [trees.labels[word] for word in trees.word] == ["Geh", "zum", "zum", "Tor", "Geh"]
    assert (trees.head.tolist(), trees.sentence_starts.tolist()) == ([0, 3, 3, 0, 4], [0, 4])


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Stands in for Stanza's, and lists the files asked for. Its Danish has no mwt, and its Thai no parser."""
    weights = {"ddt": {"md5": hashlib.md5(b"weights").hexdigest()}}
    processors = ("tokenize", "pos", "lemma", "depparse")
    danish = {"packages": {"default": dict.fromkeys(processors, "ddt")}, **dict.fromkeys(processors, weights)}
    resources = {"url": "{lang}/{filename}", "da": danish, "dk": {"alias": "da"}, "th": {"tokenize": weights}}
    asked = []

    def download_file(url, path, *options):
        asked.append(url)
        Path(path).write_text(json.dumps(resources) if url.endswith(".json") else "weights")

    monkeypatch.setenv("STYLOTREE_MODELS", str(tmp_path))
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    monkeypatch.setattr("stanza.resources.common.download_file", download_file)
    return asked


@pytest.mark.parametrize("code_or_alias", ["da", "dk"])
def test_only_the_processors_that_a_language_has_are_downloaded(server, code_or_alias):
    assert "da default (ddt, " in ParserChoice("stanza", code_or_alias).load().version
    assert server[1:] == ["da/tokenize/ddt.pt", "da/pos/ddt.pt", "da/lemma/ddt.pt", "da/depparse/ddt.pt"]


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (("th",), "Stanza has no parser for Thai. Use spaCy"),
        (("sv",), "Stanza has no parser for Swedish"),
        (("da", "talbanken"), "no package 'talbanken' with a parser for Danish. Name another package"),
    ],
)
def test_what_stanza_lacks_is_not_blamed_on_the_connection(server, choice, cause):
    with pytest.raises(StylotreeError, match=cause):
        ParserChoice("stanza", *choice).load()


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (requests.ConnectionError(), "the server could not be reached. Connect to the internet"),
        (requests.HTTPError(response=SimpleNamespace(status_code=503)), "the server answered with error 503"),
        (OSError(28, "No space left on device"), r"they could not be saved \(No space left on device\)"),
        (ValueError("md5 differs"), r"Stanza reported ValueError \(md5 differs\)"),
    ],
)
def test_a_failed_download_names_its_cause(server, monkeypatch, error, cause):
    monkeypatch.setattr("stanza.resources.common.download_file", Mock(side_effect=error))
    with pytest.raises(StylotreeError, match=f"weights for English could not be downloaded: {cause}.*use spaCy"):
        ParserChoice("stanza").load()


def test_a_folder_without_weights_is_explained(tmp_path):
    with pytest.raises(StylotreeError, match="holds no Stanza package 'lines'"):
        ParserChoice("stanza", "en", str(tmp_path)).load()


@needs_weights
def test_stanza_from_a_folder_to_the_report(evidence, analysed, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", None)
    options = {"parser": "stanza", "parser_model": STANZA_FOLDER, "case": analysed, "report": evidence / "r.pdf"}
    attribution = attribute(evidence / "known", evidence / LETTER, **options)
    assert attribution.parser.startswith("Stanza")
    assert attribution.results[0].author == "Marjorie"
    [trees] = ParserChoice("stanza", "en", STANZA_FOLDER).load().parse(["She didn't mend the gate. We left."])
    assert "".join(trees.labels[word] for word in trees.word) == "Shedidn'tmendthegate.Weleft."
    assert {trees.labels[trees.relation[n]] for n in range(len(trees)) if trees.head[n] == n} == {"root"}


def test_a_german_case_is_detected_and_verified_in_german(tmp_path):
    def letter(author, number):
        start, middle, end = GERMAN_SLOTS[author]
        verbs = ("gestrichen", "repariert", "geschlossen", "geputzt")
        return " ".join(f"{start} {middle.format(10 * number + n)} {verbs[(n + number) % 4]}{end}" for n in range(3))

    for author in GERMAN_SLOTS:
        (tmp_path / "known" / author).mkdir(parents=True)
        for number in range(2):
            (tmp_path / f"known/{author}/{number}.txt").write_text(letter(author, number))
    (tmp_path / "q.txt").write_text(" ".join(reversed(letter("Bert", 7).split("! "))).replace("einfach", "halt"))
    attribution = attribute(tmp_path / "known", tmp_path / "q.txt")
    assert (attribution.language, attribution.results[0].ranking[0].author) == ("de", "Bert")
    assert "de_core_news_sm" in attribution.parser
    [pair] = verify(tmp_path / "known/Anna", tmp_path / "q.txt").results
    assert {pair.alternative.population, attribution.alternative.population} <= set(shipped().populations("de"))
    assert (pair.language, pair.log10_lr < attribution.results[0].ranking[0].log10_lr) == ("de", True)
    for sentence in (pair.population.summary, attribution.reliability(attribution.results[0])[-1]):
        assert "German" in sentence
        assert ("English writing" in sentence) == sentence.endswith("no such tests for German.")


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (("spacy", "tr"), "spaCy has no model"),
        (("spacy", "de", "en_core_web_sm"), "model is for English, and the case is in German"),
        (("spacy", "en", "no such/model"), "neither a folder nor"),
        (("spacy", "English"), "not a language code"),
    ],
)
def test_a_parser_that_does_not_fit_is_explained(choice, cause):
    with pytest.raises(StylotreeError, match=cause):
        ParserChoice(*choice).load()


def invented_turkish(writer, number):
    habits, random = np.random.default_rng(writer), np.random.default_rng([writer, number])
    columns = [random.choice(slot, 30, p=habits.dirichlet([0.8] * len(slot))) for slot in TURKISH_SLOTS]
    return " ".join(" ".join(words[:-1]) + words[-1] for words in zip(*columns, strict=True))


@pytest.fixture
def turkish(tmp_path, monkeypatch):
    """Three candidates and a text by the first, on a machine with no model."""
    monkeypatch.setenv("STYLOTREE_MODELS", str(tmp_path / "no models"))
    monkeypatch.setattr("socket.socket.connect", None)
    monkeypatch.setattr("stylotree.case.cache.CaseCache.encoder", None)
    monkeypatch.setattr("spacy.load", None)
    for folder, writers in (("known", range(3)), ("reference", range(10, 16))):
        for writer in writers:
            (tmp_path / f"{folder}/W{writer}").mkdir(parents=True)
            for number in range(3):
                (tmp_path / f"{folder}/W{writer}/{number}.txt").write_text(invented_turkish(writer, number))
    (tmp_path / "q.txt").write_text(invented_turkish(0, 9))
    return tmp_path


def test_a_language_with_no_model_is_attributed_without_a_parser(turkish):
    attribution = attribute(turkish / "known", turkish / "q.txt", parser="none", report=turkish / "r.pdf")
    ranking = attribution.results[0].ranking
    assert (attribution.language, attribution.alternative.population, ranking[0].author) == ("tr", None, "W0")
    assert ranking[0].log10_lr > 0 > ranking[-1].log10_lr
    assert f"no such tests for {TURKISH}" in pdf_text(turkish / "r.pdf", pages=1)
    assert "Both methods put W0 first." in pdf_text(turkish / "r.pdf")


def test_there_is_no_ratio_only_with_no_population_and_no_other_writer(turkish, evidence):
    sides = turkish / "known/W0", turkish / "q.txt"
    [alone] = verify(*sides, parser="none", report=turkish / "r.pdf").results
    assert (alone.score > 0, alone.log10_lr, alone.conclusion) == (True, None, "No conclusion")
    assert f"no population for {TURKISH}" in alone.reason
    shutil.copytree(turkish / "known/W0", turkish / "lone/W0")
    [lone] = attribute(turkish / "lone", turkish / "q.txt", parser="none", report=turkish / "r.pdf").results
    assert (lone.verdict, lone.ranking[0].log10_lr, lone.reason) == ("inconclusive", None, alone.reason)

    [helped] = verify(*sides, parser="none", reference=turkish / "reference").results
    shutil.copytree(turkish / "reference/W10", turkish / "one other/W10")
    [barely] = verify(*sides, parser="none", reference=turkish / "one other").results
    [english] = verify(evidence / "known/Marjorie", evidence / LETTER, parser="none").results
    assert min(helped.log10_lr, english.log10_lr) > 0
    assert (barely.alternative.reference_writers, barely.log10_lr is None) == (1, False)


def test_a_population_of_another_language_is_refused(turkish):
    with pytest.raises(StylotreeError, match=f"for {TURKISH}. Leave it out"):
        attribute(turkish / "known", turkish / "q.txt", parser="none", population=min(shipped().populations("en")))

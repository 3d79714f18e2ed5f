"""Stanza, and attribution outside English."""

import os

import pytest
import stanza

from stylotree import StylotreeError, attribute, verify
from stylotree.parsing import stanza_parser
from stylotree.parsing.parsers import ParserChoice
from stylotree.parsing.tree import Token, Trees

STANZA_FOLDER = os.environ.get("STYLOTREE_TEST_STANZA")
needs_weights = pytest.mark.skipif(not STANZA_FOLDER, reason="STYLOTREE_TEST_STANZA names no folder of English weights")
LETTER = "disputed/letter about the treasurer.txt"
GERMAN_SLOTS = {
    "Anna": ("Leider hat der Vorstand", "den Zaun am {}. Tag noch immer nicht", ", obwohl wir darum gebeten hatten."),
    "Bert": ("Na ja, ich habe", "das Tor halt {} Mal einfach so", "! Und dann war ich weg."),
}


def test_a_contraction_shares_its_tokens_place():
    words = [
        {"id": 1, "text": "Geh", "upos": "VERB", "head": 0, "deprel": "root", "start_char": 0, "end_char": 3},
        {"id": (2, 3), "text": "zum", "start_char": 4, "end_char": 7},
        {"id": 2, "text": "zu", "upos": "ADP", "head": 4, "deprel": "case"},
        {"id": 3, "text": "dem", "upos": "DET", "head": 4, "deprel": "det"},
        {"id": 4, "text": "Tor", "upos": "NOUN", "head": 1, "deprel": "obl", "start_char": 8, "end_char": 11},
    ]
    rows = stanza_parser._rows(stanza.Document([words, words[:1]]))
    trees = Trees.from_tokens("Geh zum Tor", (Token(*row) for row in rows))
    assert [trees.labels[word] for word in trees.word] == ["Geh", "zum", "zum", "Tor", "Geh"]
    assert (trees.head.tolist(), trees.sentence_starts.tolist()) == ([0, 3, 3, 0, 4], [0, 4])


def test_weights_that_cannot_be_had_are_explained(tmp_path, monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError

    monkeypatch.setenv("STYLOTREE_MODELS", str(tmp_path))
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    monkeypatch.setattr(stanza, "download", offline)
    with pytest.raises(StylotreeError, match=r"Stanza's weights for English could not be downloaded.*or use spaCy"):
        ParserChoice("stanza").load()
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


def test_a_german_case_is_detected_and_the_verifier_steps_aside(tmp_path):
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
    assert (
        "the verifier knows no other language" in verify(tmp_path / "known/Anna", tmp_path / "q.txt").results[0].reason
    )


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

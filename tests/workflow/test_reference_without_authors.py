"""A reference takes loose files and tables with no author column, alone or beside named writers."""

import csv
import shutil

import pytest

import stylotree
from builders import filler, invented_prose, write_reference
from samples import LETTER, MARJORIE
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.questions.texts import by_writer, reference_sample
from stylotree.workflow.corrections import Correction, correct
from stylotree.workflow.evidence import add_delivery
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text


def table(*rows):
    return "".join(f"{row}\n" for row in rows)


@pytest.fixture
def case():
    with Case.open_or_create(None, "") as opened:
        yield opened


def add(case, files, role="reference"):
    return add_delivery(case, Delivery.of_uploads((name, text.encode()) for name, text in files.items()), role)


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        ({"a.txt": filler(1), "b.txt": filler(2)}, [None, None]),
        ({"rev_1.txt": filler(1), "rev_2.txt": filler(2)}, [None, None]),
        ({"Ann_1.txt": filler(1), "b.txt": filler(2)}, [None, "Ann"]),
        ({"essays/a.txt": filler(1), "essays/b.txt": filler(2)}, [None, None]),
        ({"Ann/a.txt": filler(1), "unknown/b.txt": filler(2), "c.txt": filler(3)}, [None, None, "Ann"]),
        ({"Shop_reviews.csv": table("product,text", f"kettle,{filler(1)}", f"toaster,{filler(2)}")}, [None, None]),
        (
            {"t.csv": table("author,text", f"Ann,{filler(1)}", f"[deleted],{filler(2)}", f",{filler(3)}")},
            [None, None, "Ann"],
        ),
        ({"l.csv": table("file,author", "a.txt,Ann", "b.txt,"), "a.txt": filler(1), "b.txt": filler(2)}, [None, "Ann"]),
    ],
)
def test_no_text_is_refused_for_want_of_an_author_and_none_is_guessed(files, authors, case):
    assert add(case, files).refused == []
    assert [document.author for document in case.documents("reference")] == authors


def test_an_author_can_be_taken_off_a_reference_text(case):
    [document] = add(case, {"Ann/a.txt": filler(1)}).new
    correct(case, [Correction(document, " ", "reference", None)])
    assert [document.author for document in case.documents("reference")] == [None]


def test_a_copy_with_no_author_goes_alone(case):
    add(case, {"Ann/a.txt": filler(1)}, "known")
    add(case, {"of known.txt": filler(1), "Bo/b.txt": filler(2), "of Bo.txt": filler(2), "own.txt": filler(3)})
    assert [document.name for document in case.documents("reference")] == ["own.txt", "Bo/b.txt"]
    messages = [finding.message for finding in evidence_of(case).kept_out()]
    assert len(messages) == 2
    assert "None" not in " ".join(messages)


def test_short_texts_are_pooled_in_order_and_crowd_out_no_named_writer(case, monkeypatch):
    monkeypatch.setattr("stylotree.questions.texts.MAX_REFERENCE_WRITERS", 2)
    add(case, {"t.csv": table("text", *(filler(n, 12) for n in range(160))), "Ann/a.txt": filler(999)})
    documents = case.documents("reference")
    assert len(by_writer(documents)) == 5
    *pools, named = evidence_of(case).pooled(sample := reference_sample(documents))
    assert named.writer == "Ann"
    assert 1 < len(pools) < 10
    assert {text.writer for text in pools} == {None}
    assert [document for text in pools for document in text.documents] == sample[:-1]


@pytest.mark.parametrize("question", ["attribute", "verify", "screen"])
def test_every_question_takes_a_mix_and_says_what_it_took(question, tmp_path):
    write_reference(folder := tmp_path / "reference", writers=2)
    (folder / "loose.txt").write_text(invented_prose(7, 0))
    with (folder / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text"], [invented_prose(8, 0)], [invented_prose(9, 0)]])
    if question != "screen":  # it goes, and takes no other text with it
        shutil.copy(LETTER, folder / "copy.txt")
    sides = {
        "attribute": (EXAMPLE_FOLDER / "known", LETTER),
        "verify": (MARJORIE, LETTER),
        "screen": (EXAMPLE_FOLDER / "class/known", EXAMPLE_FOLDER / "class/claimed"),
    }[question]
    found = getattr(stylotree, question)(*sides, reference=folder, parser="none", report=tmp_path / "r.pdf")
    alternative = (found.results[0] if question == "verify" else found).alternative
    assert (alternative.reference_writers, alternative.reference_texts) == (2, 3)
    report = pdf_text(tmp_path / "r.pdf")
    assert "2 reference writers, 3 samples of reference text with no named author" in report
    assert "by None" not in report

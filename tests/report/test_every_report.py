"""What holds of a report on any question, and on any number of results."""

import csv
import hashlib
import io
import re
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest

import stylotree
from stylotree.case.answers import answers_of, run
from stylotree.case.details import STATEMENT
from stylotree.case.settings import choose_encoder
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.published.experiments.grid import Grid
from stylotree.questions.attribution.cross_checks import all_baselines
from stylotree.questions.attribution.examination import Examination
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.experiment import ExperimentRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.report import blocks, outline
from stylotree.report.outline import make_report
from stylotree.report.pdf import typeset
from stylotree.report.references import WORKS
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text

LETTER = "disputed/letter about the treasurer.txt"
# Each with the people whom page one must name.
COMMANDS = {
    "attribution": (["attribute", "known", "disputed"], ["Colin", "Dev", "Marjorie"]),
    "chat": (["attribute", "messages/known", "messages/disputed", "--together"], ["Kez", "Priya", "Tom"]),
    "verification": (["verify", "known/Marjorie", LETTER], ["Did Marjorie write"]),
    "pairs": (["verify", "known/Dev", "disputed", "--known-name", "D. Rao"], ["Did D. Rao write each of"]),
    "submissions": (["screen", "class/known", "class/claimed"], ["Amara", "Hamish"]),
    "changes": (["changes", "takeover/disputed"], ["Helen Marsh"]),
    "grouping": (["group", "complaints/disputed"], ["01 parking.txt"]),
}
DETAILS = ["--title", "R v Oak", "--analyst", "The Analyst", "--case-reference", "T2025/17", "--client", "The court"]
NOT_FOR_A_COURT = re.compile(
    r"\b(?:[Cc]lick|button|the \w+ page|tab|preview|shipped|preset|recipe|None\b(?! of)|True\b(?! author)|nan|"
    r"log10_lr|none-of-these|too-short|stylotree \w+[a-z]|if you can)\b|\(compared\)|(?<!\w)--[a-z]|"
    r"[.:] (?:Add|Check|Choose|Open|Remove|Run|Save|Supply) |[{}`]"
)


@pytest.fixture(scope="module")
def reports(tmp_path_factory, analysed_once):
    """By kind. Every folder has a file that is refused."""
    folder, found = shutil.copytree(EXAMPLE_FOLDER, tmp_path_factory.mktemp("reports") / "evidence"), {}
    for place in ("known/Dev", "disputed", "class/claimed/Gwen", "takeover/disputed", "complaints/disputed"):
        (folder / place / "empty.txt").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for kind, (command, _) in COMMANDS.items():
            assert main([*command, "--parser", "none", "--report", "r.pdf", *DETAILS]) == 0
            found[kind] = Path("r.pdf").read_bytes()
    with Case.open(shutil.copy(analysed_once, folder / "several.stylotree")) as case:
        run(case, [ChangesRequest(), GroupingRequest(), ExperimentRequest(Grid(("POS-Word",), ((2,),)))])
        found["several"] = make_report(case)
    with Case.open(shutil.copy(Path(__file__).parents[1] / "data/format-1.stylotree", folder / "old")) as case:
        choose_encoder(case, False)
        run(case, [AttributionRequest()])
        found["format 1"] = make_report(case)
    return found


def attached(pdf, name):
    document = pypdfium2.PdfDocument(pdf)
    files = map(document.get_attachment, range(document.count_attachments()))
    return bytes(next(file for file in files if file.get_name() == name).get_data())


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("kind", [*COMMANDS, "several", "format 1"])
def test_a_report_is_fit_for_a_court(kind, reports):
    text, second = pdf_text(reports[kind]), pypdfium2.PdfDocument(reports[kind])[1].get_textpage().get_text_range()
    assert second.startswith("Contents")
    assert NOT_FOR_A_COURT.findall(text) == []
    assert "ENFSI Guideline" in text
    assert all(f"{title} {scope}" in text for title, scope in STATEMENT.values())
    assert re.search(r"Signature Name Date \S", text)
    method = text[text.rindex("How the evidence is weighed") : text.rindex(" References ")]
    cited = set(re.findall(r"[(;] ?([A-Z][^();]+ \d{4})\)", method))
    assert len(cited) >= 4
    assert all(work in WORKS and f"{work[:-5]} ({work[-4:]})." in text for work in cited)


@pytest.mark.parametrize("kind", COMMANDS)
def test_page_one_stands_alone(kind, reports):
    first = pdf_text(reports[kind], pages=1)
    parts = ["Propositions First: that", "Second: that", "Population", "How often wrong", "ratio"]
    assert [part for part in [*DETAILS[1::2], *COMMANDS[kind][1], *parts] if part not in first] == []
    assert ("empty.txt" in first) == (kind not in ("chat", "verification"))


def test_page_one_has_every_question_and_what_an_earlier_method_found(reports):
    first = pdf_text(reports["several"], pages=1)
    assert re.findall(r"\d\. (Which|Does|How many|How well)", first) == ["Which", "Does", "How many", "How well"]
    assert "letter about the treasurer.txt: Attributed to Marjorie" in pdf_text(reports["format 1"], pages=1)


def test_messages_are_summarised_by_sender_and_attached_one_by_one(reports):
    pdf, chat = reports["chat"], next(EXAMPLE_FOLDER.glob("messages/known/*")).read_bytes()
    text, listing = pdf_text(pdf), attached(pdf, "texts.csv")
    kez = [row for row in rows_of(listing) if row["Writer or sender"] == "Kez"]
    assert f"({len(kez)} messages from Kez)" in text
    assert {row["SHA-256 of the file that holds it"] for row in kez} == {hashlib.sha256(chat).hexdigest()}
    assert not [row for row in kez if row["SHA-256"] in text]
    assert hashlib.sha256(listing).hexdigest() in text


def test_a_report_without_a_title_is_not_named_after_a_folder(tmp_path):
    stylotree.group(EXAMPLE_FOLDER / "complaints/disputed", parser="none", report=tmp_path / "r.pdf", analyst="Ann")
    assert pdf_text(tmp_path / "r.pdf", pages=1).startswith("Report on authorship A")


@pytest.mark.parametrize("texts", [1, 12, 2500])
def test_page_one_holds_any_number_of_results_and_says_what_disagrees(texts, analysed, monkeypatch):
    with Case.open(analysed) as case:
        case.set_detail("explained", "[]")
        [answer] = answers = answers_of(case)
        letter = answer.result.results[0]
        all_baselines(Examination(answer.evidence, answer.result))  # once, and not for each copy
        # Every other method puts Marjorie first.
        own = replace(letter, author="Dev", ranking=sorted(letter.ranking, key=lambda entry: entry.author != "Dev"))
        results = [replace(own, file=f"{'long name ' * 15}{n}") for n in range(texts)]
        vars(answer)["result"] = replace(answer.result, results=results)
        monkeypatch.setattr(outline, "answers_of", lambda _: answers)
        pdf = make_report(case)
    first, document = pdf_text(pdf, pages=1), pypdfium2.PdfDocument(pdf)
    assert document[1].get_textpage().get_text_range().startswith("Contents")
    assert len(document) < 14
    assert ("Cosine Delta chose Marjorie" if texts == 1 else f"for {texts:,} of the {texts:,} attributed") in first
    if texts > blocks.PRINTED_ROWS:
        assert [row["Disputed text"] for row in rows_of(attached(pdf, "attributions.csv"))] == [r.file for r in results]


@pytest.mark.parametrize(("highest", "is_said"), [(1.1, True), (1.2, False)])
def test_page_one_says_when_nobody_could_have_been_named(highest, is_said, analysed, monkeypatch):
    """Naming one of three takes 10 × (1.2 + 0.1 + 0.1) = 14, if the others have a ratio of 1/10."""
    with Case.open(analysed) as case:
        case.set_detail("explained", "[]")
        [answer] = answers = answers_of(case)
        results = [replace(result, bounds=(-1, highest)) for result in answer.result.results]
        vars(answer)["result"] = replace(answer.result, results=results)
        monkeypatch.setattr(outline, "answers_of", lambda _: answers)
        assert ("could have named nobody" in pdf_text(make_report(case), pages=1)) == is_said


def test_a_page_one_that_is_too_long_shrinks_and_loses_nothing():
    sentences = [f"Sentence {n} is here." for n in range(150)]
    pdf = typeset("t", [blocks.one_page([[blocks.facts([("Many", sentences)])]])])
    [page] = pypdfium2.PdfDocument(pdf)
    text = page.get_textpage()
    heights = [text.get_charbox(text.search(sentence).get_next()[0])[1] for sentence in sentences]
    assert all(upper - lower > 2 for upper, lower in pairwise([*heights, 50]))


def test_the_experts_words_are_printed_and_a_detail_that_changes_meanwhile_is_not_missed(analysed, monkeypatch):
    def typeset_while_renamed(*parts):
        case.set_detail("analyst", "The second name")
        return typeset(*parts)

    monkeypatch.setattr(outline, "typeset", typeset_while_renamed)
    with Case.open(analysed) as case:
        for key, value in {"explained": "[]", "analyst": "The first name", "opinion": "I #agree.\nMostly."}.items():
            case.set_detail(key, value)
        text = pdf_text(make_report(case))
    assert ("The second name" in text, "The first name" in text) == (True, False)
    assert f"{STATEMENT['opinion'][0]} I #agree. Mostly. {STATEMENT['reservations'][0]}" in text


def test_a_character_that_no_font_has_is_spelt_out_and_attached_whole(monkeypatch):
    monkeypatch.setattr("stylotree.report.pdf._without_glyph", lambda found: found & {"张", "😂"})
    pdf = typeset("t", [blocks.paragraph("张 😂"), blocks.attachment("a.csv", "", [{"Name": "张 😂"}])])
    assert pdf_text(pdf).startswith("[U+5F20] [face with tears of joy]")
    assert "by its Unicode name or number" in pdf_text(pdf)
    assert rows_of(attached(pdf, "a.csv")) == [{"Name": "张 😂"}]

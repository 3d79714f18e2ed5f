"""Copies come first, a piece of work has one verdict, and a student can be followed over time."""

import shutil

import pytest

import stylotree
from builders import filler
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.questions.submissions.copies import shared_passages
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text, shown, visit

ESSAY = "cars in town.txt"
COVER = (
    "I declare that this assignment is my own work, that all sources have been acknowledged, and that it has not been "
    "submitted for any other course. I have read and understood the regulations on academic conduct."
)


@pytest.fixture
def work(tmp_path):
    return shutil.copytree(EXAMPLE_FOLDER / "class", tmp_path / "work")


def screened(work, **options):
    return stylotree.screen(work / "known", work / "claimed", parser="none", **options)


def of(found, student):
    [result] = [result for result in found.results if result.claimed == student]
    return result


@pytest.mark.parametrize(
    ("source", "verdict", "writer"),
    [
        ("known/Bruno/a place.txt", "copied", "Bruno"),
        ("known/Hamish/a place.txt", "resubmitted", "Hamish"),
        ("reference/Leaver/old.txt", "copied", "Leaver"),
    ],
)
@pytest.mark.parametrize("is_whole", [True, False])
def test_a_copy_is_at_the_top_with_its_source(work, source, verdict, writer, is_whole, shelf):
    (work / "reference/Leaver").mkdir(parents=True)
    (work / "reference/Leaver/old.txt").write_text(filler(1, 140))
    essay, copied = work / "claimed/Hamish" / ESSAY, (work / source).read_text().strip()
    essay.write_text(copied if is_whole else f"{essay.read_text()} {copied}")
    shelf.mkdir()
    outputs = {"case": shelf / "example.stylotree", "report": work / "report.pdf", "sheets": work / "sheets"}
    first = screened(work, reference=work / "reference", **outputs).results[0]
    assert (first.claimed, first.verdict, first.copies[0].writer) == ("Hamish", verdict, writer)
    assert (first.copies[0].share == 1) == is_whole
    with Case.read(outputs["case"]) as case:
        [(here, there)] = shared_passages(evidence_of(case), first.copies[0])
    assert here == there
    assert here.split()[:3] == copied.split()[:3]
    assert source.partition("/")[2] in pdf_text(work / "report.pdf", 1)
    assert " ".join(here.split()[:5]) in pdf_text(work / "report.pdf")
    assert writer == "Hamish" or writer not in pdf_text(work / "sheets/Hamish.pdf")
    assert "In the other text" in shown(visit("Submissions"))


def test_two_classmates_with_one_essay_are_both_shown_and_neither_is_blamed(work):
    shutil.copy(work / "claimed/Cleo" / ESSAY, work / "claimed/Hamish")
    first, second, third, *_ = screened(work).results
    assert {(r.claimed, r.copies[0].writer) for r in (first, second)} == {("Cleo", "Hamish"), ("Hamish", "Cleo")}
    assert "does not show who copied whom" in first.reason
    assert not third.copies


def test_the_question_that_everyone_repeats_is_no_copy(work):
    for essay in work.glob("claimed/*/*.txt"):
        essay.write_text(f"{filler(2, 60)}\n\n{essay.read_text()}")
    assert not screened(work).copied


def test_a_cover_sheet_changes_no_verdict(work):
    before = screened(work)
    for student in ("Cleo", "Hamish"):
        (work / "claimed" / student / "cover.txt").write_text(COVER)
    after = screened(work)
    assert [(r.file, r.verdict, r.log10_lr) for r in after.results] == [
        (r.file, r.verdict, r.log10_lr) for r in before.results
    ]
    assert of(after, "Cleo").enclosures == ["Cleo/cover.txt"]


def test_the_files_of_one_stated_assignment_are_weighed_as_one(work):
    words = (work / "claimed/Cleo" / ESSAY).read_text().split()
    rows = [f'Cleo,cars,"{" ".join(part)}"' for part in (words[:60], words[60:])]
    (work / "parts.csv").write_text("\n".join(["author,assignment,text", *rows]))
    [result] = stylotree.screen(work / "known", work / "parts.csv", parser="none").results
    assert (len(result.joined), result.words > 100) == (1, True)


def test_an_unreadable_file_keeps_its_students_name(work):
    (work / "claimed/Cleo" / ESSAY).unlink()
    (work / "claimed/Cleo/essay.docx").write_bytes(b"PK\x03\x04 cut short")
    assert of(screened(work), "Cleo").verdict == "refused"


def test_a_student_with_no_earlier_work_is_checked_for_copies_and_shared_hands(work):
    for student in ("Gwen", "Hamish"):
        shutil.rmtree(work / "known" / student)
    shutil.copy(work / "known/Bruno/a place.txt", work / "claimed/Hamish" / ESSAY)
    found = screened(work)
    assert (of(found, "Hamish").verdict, of(found, "Gwen").log10_lr) == ("copied", None)
    assert [link.files for link in found.links] == [(f"Farid/{ESSAY}", f"Gwen/{ESSAY}")]


def test_a_class_with_no_earlier_work_at_all_is_checked_too(work):
    shutil.rmtree(work / "known")
    (work / "known").mkdir()
    shutil.copy(work / "claimed/Cleo" / ESSAY, work / "claimed/Hamish")
    found = screened(work, report=work / "report.pdf")
    assert [result.verdict for result in found.results] == ["copied"] * 2 + ["refused"] * 6
    assert {link.files for link in found.links} <= {(f"Farid/{ESSAY}", f"Gwen/{ESSAY}")}


def test_over_time_the_ghost_written_text_is_the_one_that_falls(work):
    *earlier, last = screened(work, timeline="Farid").timeline
    assert [moment.is_handed_in for moment in (*earlier, last)] == [False, False, True]
    assert last.log10_lr < 0 < min(moment.log10_lr for moment in earlier)

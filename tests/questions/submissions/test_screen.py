"""What a teacher gets, on the invented class."""

import json
import shutil

import pypdfium2
import pytest

import stylotree
from samples import GERMAN
from stylotree.base.errors import StylotreeError
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.workflow.evidence import set_in_use
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text, shown, visit

CLASS = EXAMPLE_FOLDER / "class"
ESSAY = "cars in town.txt"
STUDENTS = sorted(folder.name for folder in (CLASS / "known").iterdir())


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    outputs = {"case": folder / "class.stylotree", "report": folder / "report.pdf", "sheets": folder / "sheets"}
    return stylotree.screen(CLASS / "known", CLASS / "claimed", **outputs), folder


@pytest.fixture
def work(tmp_path):
    return shutil.copytree(CLASS, tmp_path / "work")


def screened(work, **options):
    return stylotree.screen(work / "known", work / "claimed", **{"parser": "none", **options})


def by_student(found):
    return {result.claimed: result for result in found.results}


def keep(folder, names):
    for own in folder.iterdir():
        if own.name not in names:
            shutil.rmtree(own)


def test_the_ghost_written_essays_come_first_and_are_paired(finished):
    found, _ = finished
    assert {result.claimed for result in found.results[:2]} == {"Farid", "Gwen"}
    assert [result.verdict for result in found.results] == ["flagged"] * 2 + ["consistent"] * 6
    assert [result.rank for result in found.results[2:]] == [1] * 6
    assert [link.files for link in found.links] == [(f"Farid/{ESSAY}", f"Gwen/{ESSAY}")]
    assert "reason to talk with the student" in found.results[0].reason
    assert any(habit.differs for habit in found.results[0].habits)
    assert not list(found.differences(found))


def test_the_words_that_a_result_states_are_those_that_a_reader_counts(work):
    for path in work.rglob("*.txt"):
        path.write_text(f"{path.read_text()} {path.parent.name}-like tax-payers cannot-{len(path.read_text())}.")
    counted = {}
    found = screened(work, case=work / "class.stylotree")
    with Case.open(work / "class.stylotree") as case:
        for document in [*case.documents("known"), *case.documents("claimed")]:
            counted.setdefault((document.role, document.author), []).append(document.words)
    for student, result in by_student(found).items():
        assert [result.words] == counted["claimed", student]
        assert f"by {student} ({sum(counted['known', student]):,} words)" in result.context


def test_each_sheet_is_one_page_and_names_nobody_else(finished):
    for student in STUDENTS:
        path = finished[1] / "sheets" / f"{student}.pdf"
        assert len(pypdfium2.PdfDocument(path)) == 1
        assert [name for name in STUDENTS if name in pdf_text(path)] == [student]


def test_the_report_and_the_page_say_the_same(finished, shelf):
    found, folder = finished
    shelf.mkdir()
    path = shutil.copy(folder / "class.stylotree", shelf / "class.stylotree")
    page = shown(visit("Submissions", "class")).replace("&#x27;", "'")
    for sentence in (found.conclusion, found.by_chance, found.results[0].reason, *found.pointers):
        assert sentence in page
        assert sentence in pdf_text(folder / "report.pdf")
    with Case.open(path) as case:
        set_in_use(case, case.documents("claimed")[:1], False)
    assert "This result is out of date" in shown(visit("Submissions", "class"))


def test_the_page_says_what_it_lacks(analysed):
    assert "No work has been handed in" in shown(visit("Submissions"))


def test_the_command_prints_the_agreed_json_and_a_table(capsys):
    command = ["screen", str(CLASS / "known"), str(CLASS / "claimed"), "--parser", "none"]
    assert main([*command, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed["results"][0])[:5] == ["file", "claimed", "log10_lr", "verdict", "reason"]
    ratios = [result["log10_lr"] for result in printed["results"]]
    assert ratios == sorted(ratios)
    assert "findings" in printed
    assert main(command) == 0
    assert "Rank on own text" in capsys.readouterr().out


def test_a_classmate_who_fits_far_better_is_named_to_the_teacher_alone(work, tmp_path):
    (work / "claimed/Farid" / ESSAY).unlink()
    (work / "claimed/Hamish" / ESSAY).rename(work / "claimed/Farid/from Hamish.txt")
    result = by_student(screened(work, sheets=tmp_path / "sheets"))["Farid"]
    assert (result.verdict, result.better_fit.name) == ("flagged", "Hamish")
    assert "Hamish" not in result.reason + pdf_text(tmp_path / "sheets/Farid.pdf")


def test_copies_are_told_and_do_not_cast_doubt_on_the_one_who_wrote_them(work, tmp_path):
    shutil.copy(work / "claimed/Edith" / ESSAY, work / "claimed/Farid" / ESSAY)
    shutil.copy(work / "known/Bruno/a place.txt", work / "claimed/Gwen" / ESSAY)
    found = screened(work, sheets=tmp_path / "sheets")
    edith, farid, gwen = (by_student(found)[name] for name in ("Edith", "Farid", "Gwen"))
    assert {edith.verdict, farid.verdict, gwen.verdict} == {"copied"}
    assert (edith.log10_lr > 0 > farid.log10_lr, gwen.log10_lr) == (True, None)
    assert [link.shared_wording for link in found.links] == [1]
    assert "Bruno" in gwen.sources
    assert "Bruno" not in pdf_text(tmp_path / "sheets/Gwen.pdf")


def test_answers_are_compared_within_their_assignment(work):
    rows = ["student,assignment,text"]
    for student in STUDENTS:
        sunday = work / "known" / student / "Sunday opening.txt"
        rows += [
            f'{student},{name},"{path.read_text()}"'
            for name, path in (("cars", work / "claimed" / student / ESSAY), ("shops", sunday))
        ][: 1 + (student < "D")]
        sunday.unlink()
    (work / "work.csv").write_text("\n".join(rows))
    found = stylotree.screen(work / "known", work / "work.csv", parser="none", author_column="student")
    for result in found.results:
        assert f"{ {'cars': 7, 'shops': 2}[result.assignment] } classmates' answers" in result.context
    assert len(found.results) == 11


def test_two_texts_by_one_student_do_not_explain_each_other(work):
    (work / "known/Edith/Sunday opening.txt").rename(work / "claimed/Edith/second.txt")
    assert [result.verdict for result in screened(work).results if result.claimed == "Edith"] == ["consistent"] * 2


@pytest.mark.parametrize("students", [["Edith"], ["Edith", "Bruno"], STUDENTS])
def test_a_single_submission_gets_the_engines_ratio(work, students):
    keep(work / "known", students)
    keep(work / "claimed", ["Edith"])
    [result] = screened(work).results
    assert result.log10_lr > 0
    assert result.rank == (1 if len(students) > 1 else None)
    assert "too few other answers" in result.context


def test_texts_that_cannot_be_weighed_come_last_with_the_cause(work):
    shutil.rmtree(work / "known/Amara")
    (work / "claimed/Bruno" / ESSAY).write_text("Too short.")
    (work / "claimed/Cleo" / ESSAY).write_text(GERMAN)
    refused = screened(work).results[-3:]
    assert {(result.claimed, result.verdict) for result in refused} == {(name, "refused") for name in STUDENTS[:3]}
    assert "no usable earlier work by Amara" in refused[0].reason


def test_a_language_without_a_population_takes_classmates(work, tmp_path):
    options = {"language": "nl", "any_language": True}
    assert {result.claimed for result in screened(work, **options).results[:2]} == {"Farid", "Gwen"}
    keep(work / "known", ["Edith"])
    found = by_student(screened(work, report=tmp_path / "report.pdf", sheets=tmp_path / "sheets", **options))
    result = found["Edith"]
    assert "no usable earlier work by Amara" in found["Amara"].reason
    assert (result.claimed, result.verdict, result.log10_lr) == ("Edith", "inconclusive", None)


def test_sheets_never_replace_files(work):
    with pytest.raises(StylotreeError, match="not an empty folder"):
        screened(work, sheets=work / "known")

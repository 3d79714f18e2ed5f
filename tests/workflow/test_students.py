"""Students who go by two forms of their name, and what their sheets hold."""

import shutil

import pytest

import stylotree
from builders import invented_prose
from stylotree.base.errors import StylotreeError
from stylotree.case.shelf import create_case, open_case
from stylotree.evidence.people import lookalikes, matching_names, usual_spellings
from stylotree.evidence.sources import Delivery
from stylotree.workflow import sheets
from stylotree.workflow.evidence import add_delivery
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text, shown, visit

STUDENTS = {"Amara": "Ann Reed", "Bruno": "Ben Oak", "Cleo": "Cy Marsh"}


@pytest.mark.parametrize(
    ("new", "known", "wanted"),
    [
        (["reedann", "jay", "Oak, Ben"], ["Ann Reed", "Jay", "Ben Oak"], ["Ann Reed", "Jay", "Ben Oak"]),
        (["oneilzoe", "vandykannmarie"], ["Zoë O'Neil", "Ann Marie van Dyk"], ["Zoë O'Neil", "Ann Marie van Dyk"]),
        (["Ann Reed", "Ben Oak"], ["reedann", "ben.oak@example.org"], ["reedann", "ben.oak@example.org"]),
        (["areed", "oakben", "Cy Marsh"], ["Ann Reed", "Ben J. Oak", "Cy"], ["Ann Reed", "Ben J. Oak", "Cy"]),
        (["areed"], ["Ann Reed", "Al Reed"], [None]),
        (["reedann <101>", "reedann <102>"], ["Ann Reed"], [None, None]),
        (["Ann", "Ann Reed"], ["Ann Reed"], [None, None]),
        (["Ann Oak"], ["Ann Reed", "Ben Oak"], [None]),
    ],
)
def test_a_match_is_proposed_where_only_one_fits(new, known, wanted):
    assert list(map(matching_names(new, known).get, new)) == wanted


def test_a_name_run_together_may_be_the_same_person():
    assert lookalikes(["reedann", "Ann Reed"], {}) == [("Ann Reed", "reedann", "one is the other, run together")]


def test_spellings_take_the_commonest_form_and_namesakes_stay():
    names = ["jay", "Jay", "Jay", "JAY.", "Ann Reed", "reedann", "Ann", "Cy <1>", "Cy <2>"]
    assert usual_spellings(names) == {"jay": "Jay", "JAY.": "Jay", "reedann": "Ann Reed"}


def test_a_tables_spellings_are_merged_only_on_request(tmp_path):
    rows = [
        f"{name},{invented_prose(n // 3, n).replace(',', '')}"
        for n, name in enumerate(["Jay", "Jay", "jay", "Al", "Al", "al"])
    ]
    (table := tmp_path / "t.csv").write_text("\n".join(["author,text", *rows]))
    (text := tmp_path / "q.txt").write_text(invented_prose(0, 9))
    [result] = stylotree.attribute(table, text, parser="none", match_names=True).results
    assert {one.author for one in result.ranking} == {"Jay", "Al"}
    with open_case(name := create_case("Table")) as case:
        add_delivery(case, Delivery.of_paths([table]), "known")
        assert {document.author for document in case.documents("known")} == {"Jay", "jay", "Al", "al"}
        app = visit("Evidence", name)
        app.session_state["tabs Add texts"] = "People"
        app.run()
        next(button for button in app.button if button.label == "Merge them all").click().run()
        assert {document.author for document in case.documents("known")} == {"Jay", "Al"}


@pytest.fixture
def work(tmp_path):
    (tmp_path / "submissions").mkdir()
    for number, (folder, name) in enumerate(STUDENTS.items(), 101):
        shutil.copytree(EXAMPLE_FOLDER / "class/known" / folder, tmp_path / "known" / name)
        file = f"{''.join(reversed(name.lower().split()))}_{number}_9{number}_from_BenOak and Ben_Oak.txt"
        shutil.copy(EXAMPLE_FOLDER / f"class/claimed/{folder}/cars in town.txt", tmp_path / "submissions" / file)
    return tmp_path


def screened(work, **options):
    return stylotree.screen(work / "known", work / "submissions", **{"parser": "none", "match_names": True, **options})


def test_a_command_proposes_the_matches_before_any_work_and_takes_them_in_one_step(work):
    proposal = "marshcy as Cy Marsh, oakben as Ben Oak and reedann as Ann Reed. Take these with --match-names"
    with pytest.raises(StylotreeError, match=proposal):
        screened(work, match_names=None, case=work / "c.stylotree")
    assert not (work / "c.stylotree").exists()
    assert {result.verdict for result in screened(work, match_names=False).results} == {"refused"}
    assert {result.claimed for result in screened(work).scored} == set(STUDENTS.values())


def test_the_app_warns_before_the_run_and_takes_the_matches_in_one_click(work):
    (work / "submissions/foxdee_104_9104_a.txt").write_text(invented_prose(0, 0))
    with open_case(name := create_case("Class")) as case:
        add_delivery(case, Delivery.of_paths([work / "known"]), "known")
        add_delivery(case, Delivery.of_paths([work / "submissions"]), "claimed")
    app = visit("Submissions", name)
    assert "reedann as Ann Reed" in shown(app)
    next(button for button in app.button if button.label == "Match these names").click().run()
    assert ("reedann as" in shown(app), "There is no earlier work by foxdee" in shown(app)) == (False, True)
    with open_case(name) as case:
        assert {document.author for document in case.documents("claimed")} == {*STUDENTS.values(), "foxdee"}


def test_a_sheet_holds_no_file_name_and_replaces_neither_the_case_nor_the_report(work):
    (out := work / "out").mkdir()
    screened(work, sheets=out, case=out / "Ann Reed.pdf", report=out / "cy marsh.pdf")
    names = ["Ann Reed (2).pdf", "Ann Reed.pdf", "Ben Oak.pdf", "Cy Marsh (2).pdf", "cy marsh.pdf"]
    assert sorted(path.name for path in out.iterdir()) == names
    assert (out / "Ann Reed.pdf").read_bytes().startswith(b"SQLite")
    text = pdf_text(out / "Ann Reed (2).pdf")
    assert ("Oak" in text, "1 of 1, with" in text) == (False, True)


@pytest.mark.parametrize(
    ("folder", "cause"),
    [("submissions/out", "is inside"), ("known/Ann Reed/out", "is inside"), ("r.pdf", "is named for the case")],
)
def test_sheets_lie_neither_in_the_evidence_nor_on_the_report(work, folder, cause):
    with pytest.raises(StylotreeError, match=cause):
        screened(work, sheets=work / folder, report=work / "r.pdf")


def test_interrupted_sheets_do_not_block_the_next_run(work, monkeypatch):
    def interrupted(path, data, write=sheets.write_output):
        if path.name == "Cy Marsh.pdf":
            raise KeyboardInterrupt
        write(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sheets, "write_output", interrupted)
        screened(work, sheets=work / "out")
    next((work / "submissions").glob("oakben*")).unlink()
    screened(work, sheets=work / "out")
    assert sorted(path.name for path in (work / "out").iterdir()) == ["Ann Reed.pdf", "Cy Marsh.pdf"]

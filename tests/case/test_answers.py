"""Every question's result goes out of date, stays visible and is rerun in the same way."""

import html
import json
import shutil
from dataclasses import replace

import pytest

from builders import filler
from case_files import DATA, stored_attribution, tamper, wait_for
from stylotree.case.answers import answers_of, due, run, start_answering
from stylotree.case.audit import alterations
from stylotree.case.history import History
from stylotree.case.requests import ask, withdraw
from stylotree.case.rerun import Rerun, keep_rerun, rerun
from stylotree.case.settings import choose_encoder, choose_kinds, choose_parser, choose_preset
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.evidence.by_hand import BY_HAND
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Finding
from stylotree.evidence.sources import Delivery
from stylotree.likelihood.method import StatedKinds
from stylotree.published.experiments.grid import Grid
from stylotree.questions.experiment import ExperimentRequest
from stylotree.questions.verification.request import PairRequest
from stylotree.report.outline import make_report
from stylotree.workflow.corrections import exclude
from stylotree.workflow.evidence import add_delivery, remove_documents, set_in_use
from views import pdf_text, shown, visit

GRID = Grid(("POS",), ((2,),))
ALL = {"attribution", "verification", "experiment"}


@pytest.fixture(scope="module")
def asked_once(analysed_once, tmp_path_factory):
    path = shutil.copy(analysed_once, tmp_path_factory.mktemp("asked") / "case")
    with Case.open(path) as case:
        pair = PairRequest.of("letter", case.documents("known")[-2:], case.documents("disputed")[:1])
        run(case, [pair])
        run(case, [ExperimentRequest(GRID)])
        make_report(case)
        keep_rerun(case)
    return path


@pytest.fixture
def asked(asked_once, shelf):
    """With a result for each question, a report and a rerun."""
    shelf.mkdir()
    with Case.open(shutil.copy(asked_once, shelf / "example.stylotree")) as case:
        yield case


def add(role, author=None):
    return lambda case: add_delivery(case, Delivery.of_text("new.txt", filler(1, 300)), role, author)


def words(app):
    return html.unescape(shown(app))


def record_tab():
    app = visit("Report")
    app.session_state["tabs The report"] = "The log, export and checks"
    shown_there = words(app.run())
    app.session_state["tabs The report"] = "The report"  # the app remembers the tab
    app.run()
    return shown_there


CHANGES = {
    "the reference texts (0 then, 1 now)": (add("reference", "X"), {"attribution", "verification"}),
    "the disputed texts (2 then, 3 now)": (add("disputed"), {"attribution"}),
    "the known texts (18 then, 19 now)": (add("known", "Dev"), {"attribution", "experiment"}),
    "the known texts (18 then, 17 now)": (
        lambda case: remove_documents(case, case.documents("known")[:1]),
        {"attribution", "experiment"},
    ),
    "the known texts": (
        lambda case: exclude(case, case.documents("known")[0], [Exclusion(0, 30, BY_HAND)]),
        {"attribution", "experiment"},
    ),
    "the kinds of writing": (lambda case: choose_kinds(case, StatedKinds("mail")), {"attribution", "verification"}),
    "the method that ranks": (lambda case: choose_preset(case, "topic-masked"), {"attribution"}),
    "the parser or the language": (lambda case: choose_parser(case, model="en_core_web_sm"), ALL),
}


@pytest.mark.parametrize("part", CHANGES)
def test_a_stale_result_stays_visible_says_why_and_offers_to_run_again(asked, part):
    change, stale = CHANGES[part]
    before = {answer.request.question: answer.result.conclusion for answer in answers_of(asked)}
    change(asked)
    why = f"What has changed since it was made: {part}."
    whys = {question: why * (question in stale) for question in ALL}
    if part.startswith("the known"):
        whys["verification"] = "What has changed since it was made: the other candidates' writing."
    assert {one.request.question: one.why_not_current for one in answers_of(asked)} == whys
    outdated = sum(map(bool, whys.values()))
    for question in stale:
        app = visit({"experiment": "Experiments"}.get(question, question.capitalize()))
        assert why in words(app) and before[question].rstrip(".") in words(app)
        assert "Run it again" in [button.label for button in app.button]
    listing = words(visit("Report"))
    assert (listing.count(">out</td>"), listing.count(">in</td>")) == (outdated, len(ALL) - outdated)
    if outdated < len(ALL):
        opening = pdf_text(make_report(asked), pages=2)
        assert all(f"{why} Its result was “{before[question].rstrip('.')}"[:150] in opening for question in stale)


@pytest.mark.parametrize(
    ("choose", "values", "part"),
    [
        (choose_kinds, (StatedKinds(differ=True), StatedKinds()), "the kinds of writing"),
        (choose_kinds, (StatedKinds(differ=False), StatedKinds()), "the kinds of writing"),
        (choose_kinds, (StatedKinds(questioned_population="chat"), StatedKinds()), "the kinds of writing"),
        (choose_encoder, (True, False), "the use of the encoder"),
        (choose_encoder, (None, False), "the use of the encoder"),
    ],
)
def test_the_kinds_and_the_encoder_outdate_the_ratios_until_they_are_put_back(asked, choose, values, part):
    why = f"What has changed since it was made: {part}."
    of_the_experiment = why if choose is choose_encoder else ""
    for value, whys in zip(values, ([why, why, of_the_experiment], ["", "", ""]), strict=True):
        choose(asked, value)
        assert [answer.why_not_current for answer in answers_of(asked)] == whys


def test_running_what_is_due_brings_every_result_up_to_date(asked):
    choose_parser(asked, model="en_core_web_sm")
    start_answering(asked, due(answers_of(asked)))
    assert wait_for(asked).state == "finished"
    assert [answer.is_current for answer in answers_of(asked)] == [True] * 3


def test_a_pair_outlives_its_texts_being_set_aside(asked):
    [first], known = answers_of(asked, "verification"), asked.documents("known")
    set_in_use(asked, known[-1:], False)
    run(asked, [PairRequest.of("another", known[-4:-2], asked.documents("disputed")[:1])])
    assert answers_of(asked, "verification")[0].obstacle == f"{known[-1].name} is set aside."
    set_in_use(asked, known[-1:], True)
    answers = answers_of(asked, "verification")
    assert ([answer.is_current for answer in answers], answers[0].result) == ([True, True], first.result)
    assert pdf_text(make_report(asked)).count("The known writing is") == 2


@pytest.mark.parametrize("question", ["verification", "experiment"])
def test_withdrawing_twice_withdraws_one_and_can_be_undone(asked, question):
    [answer] = answers_of(asked, question)
    for _ in range(2):
        withdraw(asked, answer.request)
    assert [one.request for one in answers_of(asked) if one.is_withdrawn] == [answer.request]
    assert f"{answer.title}. The analyst withdrew it." in pdf_text(make_report(asked), pages=2)
    ask(asked, [answer.request])
    assert [(one.is_current, one.is_withdrawn) for one in answers_of(asked, question)] == [(True, False)]
    assert History(asked).later_changes() == [f"Withdrawn, then restored: t{answer.title[1:]}."]


def test_a_rerun_covers_every_question_and_leaves_the_report_as_it_is(asked):
    assert asked.result("rerun", Rerun) == Rerun(4, [], [])
    assert visit("Report").get("download_button")[0].proto.label == "Download the PDF"
    assert "sty-good" in record_tab()


def test_a_rerun_does_not_call_a_stale_result_a_difference(asked):
    add("reference", "X")(asked)
    again = rerun(asked)
    assert (again.results, again.differences) == (1, [])
    assert ["is out of date, and was not computed again" in note for note in again.notes] == [True, True]


def test_an_old_report_and_rerun_say_what_has_happened_since(asked):
    asked.set_detail("analyst", "A")
    app = visit("Report")
    assert "Since then: the analyst's name changed." in words(app)
    assert not [button for button in app.get("download_button") if "PDF" in button.proto.label]
    assert "The last rerun is out of date" in record_tab()
    remove_documents(asked, asked.documents("known")[:1])
    assert "The last report is no longer stored" in words(visit("Report"))


def test_an_altered_case_shows_no_earlier_all_clear(asked):
    tamper(asked.path, "UPDATE contents SET text = 'other words' WHERE document = 1")
    page = record_tab()
    assert ("Nothing differs" in page, "does not agree with its log" in page) == (False, True)


@pytest.mark.parametrize(
    ("part", "phrase"), [("the model", "the model"), ("the version of Stylotree", "the version of")]
)
def test_a_result_of_other_software_is_computed_again_among_the_notes(analysed, part, phrase):
    with Case.open(analysed) as case:
        basis, stored = json.loads(case.basis_of("attribution")) | {part: "older"}, stored_attribution(case)
        case.save_sealed("attribution finished", "attribution", json.dumps(basis), replace(stored, parser="P"))
        again = rerun(case)
    assert (again.results, again.differences) == (2, [])
    assert again.notes[0].startswith(f"The attribution was made before a change in {phrase}")
    assert again.notes[1].startswith("The parser was P, and is now spaCy")


def test_every_stored_value_is_checked(asked):
    """Each column of each table, in the first and the last row that has a value in it."""
    connection, missed = asked.connection, []
    asked.add_refusals([Finding("a", "empty", "m")], "known")
    asked.save_screening([], {None: [Finding("a", "unequal", "m")], 1: [Finding("a", "duplicate", "m")]})
    connection.execute("PRAGMA foreign_keys = OFF")
    tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    for table in set(tables) - {"job", "sqlite_sequence"}:
        for column, kind in [row[1:3] for row in connection.execute(f"PRAGMA table_info({table})")]:
            change = (
                f"{column} + 1000"
                if kind == "INTEGER"
                else f"coalesce(substr({column}, 1, length({column}) - 1), '') || 'x'"
            )
            every = [number for (number,) in connection.execute(f"SELECT rowid FROM {table} WHERE {column} NOT NULL")]
            for number in every if table == "results" else {*every[:1], *every[-1:]}:
                connection.execute(f"UPDATE {table} SET {column} = {change} WHERE rowid = {number}")
                if not alterations(asked):
                    missed.append((table, column, number))
                connection.rollback()
    assert (missed, alterations(asked)) == ([], [])


@pytest.mark.parametrize("cut", [1, 3240, 4096, 50_000, -1])
@pytest.mark.parametrize("source", ["format 1", "present"])
def test_a_file_of_the_wrong_length_does_not_pass(asked_once, tmp_path, source, cut):
    data = (asked_once if source == "present" else DATA / "format-1.stylotree").read_bytes()
    (tmp_path / "case").write_bytes(data[:-cut] if cut > 0 else data + b"x")
    assert main(["case", "check", str(tmp_path / "case")]) in (1, 2)

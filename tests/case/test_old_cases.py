"""Files that earlier releases saved open whole."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import psutil
import pytest
from streamlit.testing.v1 import AppTest

from case_files import DATA, tamper
from stylotree.base.errors import StylotreeError
from stylotree.base.version import VERSION
from stylotree.case import database, log, store
from stylotree.case.audit import alterations
from stylotree.case.earlier import Earlier, earlier_results, in_full
from stylotree.case.format_1 import PairResult
from stylotree.case.history import log_rows
from stylotree.case.job import Job
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.evidence import content, intake
from stylotree.evidence.checks import screening as checks
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Refusal, sha256
from stylotree.evidence.sources import Delivery
from stylotree.report.earlier_sections import earlier_conclusions
from stylotree.report.pdf import typeset
from stylotree.workflow import cases, corrections, earlier_texts, provenance, repetition
from stylotree.workflow.attribution import is_current, run_attribution, stored_attribution
from stylotree.workflow.evidence import add_delivery, remove_documents
from stylotree.workflow.experiments import current_experiment
from stylotree.workflow.pins import pins_of
from stylotree.workflow.reporting import current_report, make_report
from stylotree.workflow.screening import screen
from stylotree.workflow.settings import recipe_of
from stylotree.workflow.verification import requests_of, withdraw_request
from views import pdf_text, shown, visit

PRINTED_SEAL = "4c1b8d8ad93e85639f6cf9cb428fa5558c5cb7bdd1f76fea77b38b5411ab47e6"
LAST_SEAL = "d84304e1e2ca74bf3edb29cb6ba0f4deaad9297816e2c7fe34368e1080b1eaa7"
REPORT = "59b536f260c24d2957f1dd1c22cab1bc2f39dad62787bb866ef7f0659c174e98"
MARKUP = "![x](leak.png) <img src=leak.png> **b**"
NOTICE = "This note was pinned to the board by the shed, and will be taken down after two weeks."
CONCLUSIONS = [
    ("letter about the treasurer.txt", "Attributed to Marjorie"),
    ("note on the gate.txt", "Inconclusive"),
    ("letter about the treasurer.txt against 1 water.txt, 2 show.txt and 4 others", "No conclusion"),
    ("note on the gate.txt against 1 water.txt, 2 show.txt and 4 others", "No conclusion"),
]


@pytest.fixture
def sample(shelf):
    """The example, with an experiment, two verifications, an attribution and a report."""
    shelf.mkdir(exist_ok=True)
    return shutil.copyfile(DATA / "format-1.stylotree", shelf / "sample.stylotree")


@pytest.fixture
def edited(shelf):
    """With exclusions, a pin, an adopted setting, a withdrawn pair and a stale result. Its script lies beside it."""
    shelf.mkdir(exist_ok=True)
    return shutil.copyfile(DATA / "format-1-edited.stylotree", shelf / "edited.stylotree")


@pytest.fixture
def run(capsys):
    def command(action, path, *options):
        capsys.readouterr()
        return main(["case", action, str(path), "--json", *options]), json.loads(capsys.readouterr().out)

    return command


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def upgrade(path):
    with Case.open(path):
        pass


def concluded(case):
    return [(one.subject, one.conclusion) for one in earlier_results(case).conclusions]


def named(case, name):
    return next(document for document in case.all_documents() if document.name == name)


@pytest.mark.parametrize("name", ["sample", "edited"])
def test_the_upgrade_adds_one_entry_and_drops_only_caches(name, request):
    path = request.getfixturevalue(name)
    tables = ("details", "documents", "contents", "findings", "refusals", "parses", "log")
    before = {table: rows(path, f"SELECT * FROM {table}") for table in tables}
    results = {row[0]: row[1:] for row in rows(path, "SELECT * FROM results")}
    upgrade(path)
    upgrade(path)
    after = {table: rows(path, f"SELECT * FROM {table}") for table in tables}
    assert after["log"].pop()[2] == "case upgraded"
    after["documents"] = [row[:-3] for row in after["documents"] if row[-3:] == (None,) * 3]
    assert after == before
    assert rows(path, "PRAGMA user_version") == [(3,)]
    assert {row[0]: row[1:] for row in rows(path, "SELECT * FROM results")} == {
        name if name.startswith("experiment") else f"format-1 {name}": row
        for name, row in results.items()
        if name.startswith(("experiment", "attribution", "verification", "report"))
    }
    with Case.open(path) as case:
        assert (alterations(case), stored_attribution(case), current_report(case)) == ([], None, None)
        assert log_rows(case.log(), {})[-1]["Subject"] == f"to format 3, by Stylotree {VERSION}"


def test_an_upgrade_that_fails_changes_nothing(sample, monkeypatch):
    def fail(*arguments, **details):
        raise sqlite3.DatabaseError("the disk is full")

    monkeypatch.setattr(log, "append", fail)
    with pytest.raises(sqlite3.DatabaseError):
        Case.open(sample)
    assert sample.read_bytes() == (DATA / "format-1.stylotree").read_bytes()


def test_the_upgrade_waits_for_an_earlier_versions_job(sample):
    job = Job("attribution", psutil.Process().pid, psutil.Process().create_time())
    tamper(sample, f"INSERT INTO job VALUES (1, '{msgspec.json.encode(job).decode()}')")
    with pytest.raises(StylotreeError, match="An earlier version of Stylotree is working on this case"):
        Case.open(sample)
    tamper(sample, "UPDATE job SET state = replace(state, 'running', 'finished')")
    upgrade(sample)


def test_check_rerun_and_the_shelf_leave_the_file_as_it_is(sample, run):
    assert run("check", sample, "--seal", PRINTED_SEAL) == (0, {"intact": True, "alterations": [], "seal": LAST_SEAL})
    status, found = run("rerun", sample)
    assert (status, found["results"], found["differences"], len(found["notes"])) == (0, 0, [], 4)
    assert found["notes"][0] == (
        "The attribution of letter about the treasurer.txt (“Attributed to Marjorie”) was made by an earlier method, "
        "which this version cannot run. It is as the log sealed it."
    )
    assert [(shelved.title, shelved.opens) for shelved in cases.shelf()] == [("format-1", True)]
    assert sample.read_bytes() == (DATA / "format-1.stylotree").read_bytes()


def test_a_read_only_file_opens_whole(sample, run, monkeypatch):
    # Permissions do not bind root, so SQLite is told as well.
    sample.chmod(0o444)
    monkeypatch.setattr(database, "_connect", lambda path: sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))
    with Case.open(sample) as case:
        assert (concluded(case), alterations(case), stored_attribution(case)) == (CONCLUSIONS, [], None)
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            case.set_detail("notes", "x")
    assert run("check", sample)[0] == 0
    assert sample.read_bytes() == (DATA / "format-1.stylotree").read_bytes()


def test_old_conclusions_and_the_report_outlive_a_new_run(sample, run):
    with Case.open(sample) as case:
        before = earlier_results(case)
        assert concluded(case) == CONCLUSIONS
        assert (sha256(before.report.pdf), before.report.written) == (REPORT, "2027-01-02 11:45:33 UTC")
        assert PRINTED_SEAL in pdf_text(before.report.pdf)
        assert before.conclusions[1].grounds.endswith(
            "Highest scores: Colin +0.068, Dev -0.019, Marjorie -0.049. Strength 0.17, against a bar of 0.34."
        )
        assert json.loads(in_full(case, "attribution"))[0]["validation"]["texts"] == 18
        assert len(json.loads(in_full(case, "verification"))) == 2
        run_attribution(case)
        assert make_report(case) == current_report(case) != before.report.pdf
        assert (is_current(case), earlier_results(case)) == (True, before)
    assert [run("check", sample, "--seal", seal)[0] for seal in (PRINTED_SEAL, LAST_SEAL)] == [0, 0]
    status, found = run("rerun", sample)
    assert (status, found["results"], found["differences"], len(found["notes"])) == (0, 2, [], 4)


def test_experiments_pins_pairs_and_settings_survive(sample, edited):
    with Case.open(sample) as case:
        assert [len(current_experiment(case).runs), len(requests_of(case))] == [1, 2]
    with Case.open(edited) as case:
        screen(case)
        assert [pin.about for pin in pins_of(case, "spaCy 3.8.21, en_core_web_sm 3.8.0")] == ["an opening"]
        assert recipe_of(case).classifier == "svm"


def test_removing_a_text_erases_the_old_report_and_marks_the_conclusions(sample):
    with Case.open(sample) as case:
        withdraw_request(case, requests_of(case)[1])
        remove_documents(case, [named(case, "Colin/1 water.txt")])
        earlier = earlier_results(case)
        assert (earlier.report, concluded(case), alterations(case)) == (None, CONCLUSIONS, [])
        assert [one.since for one in earlier.conclusions] == [
            *["The evidence or the settings were changed afterwards."] * 2,
            "",
            "The pair is no longer among those that the case verifies.",
        ]
        remove_documents(case, [named(case, "1 water.txt")])
        assert earlier_results(case).conclusions[2].since.startswith("Its texts, the reference texts or the choice")


@pytest.mark.parametrize(
    ("log10_lr", "verbal", "words"),
    [
        (1.34, "moderate support for one author", "Moderate support for one author (likelihood ratio 22)"),
        (-0.7, "weak support for different authors", "Weak support for different authors (likelihood ratio 1/5)"),
        (-0.001, "no support for either proposition", "No support for either proposition (likelihood ratio 1)"),
    ],
)
def test_an_old_ratio_is_worded_as_it_was(log10_lr, verbal, words):
    assert PairResult("x", 0.5, log10_lr, verbal, "", []).conclusion == words


OTHER = "(SELECT value FROM results WHERE name LIKE '%verification 89%')"
TAMPERINGS = {
    f"UPDATE results SET value = {OTHER} WHERE name LIKE '%attribution'": (
        "The attribution result of an earlier method was altered."
    ),
    f"UPDATE results SET value = {OTHER} WHERE name LIKE '%verification c2%'": (
        "A verification result of an earlier method was altered."
    ),
    "UPDATE results SET value = 'junk' WHERE name LIKE '%report'": "The report of an earlier method was altered.",
    "DELETE FROM results WHERE name LIKE '%attribution'": "The attribution result of an earlier method is gone.",
    "DELETE FROM results WHERE name LIKE '%verification c2%'": "A verification result of an earlier method is gone.",
    "UPDATE contents SET text = 'other words' WHERE document = 1": (
        "The text, exclusions or description of Colin/1 water.txt were altered."
    ),
    "UPDATE contents SET exclusions = 'junk' WHERE document = 1": (
        "The contents of Colin/1 water.txt are missing or damaged."
    ),
    "UPDATE contents SET original = original || 'x' WHERE document = 1": (
        "The original file Colin/1 water.txt was altered."
    ),
    "UPDATE log SET time = '2001' WHERE number = 5": "Log entry 5 was altered, or one before it was taken out.",
}


@pytest.mark.parametrize("order", ["tamper", "tamper upgrade", "upgrade tamper"])
@pytest.mark.parametrize("statement", TAMPERINGS)
def test_tampering_is_found_on_either_side_of_the_upgrade(sample, run, statement, order):
    for step in order.split():
        tamper(sample, statement) if step == "tamper" else upgrade(sample)
    assert run("check", sample) == (1, {"intact": False, "alterations": [TAMPERINGS[statement]], "seal": None})
    status, found = run("rerun", sample)
    assert (status, found["differences"][0]) == (1, TAMPERINGS[statement])
    assert [note for note in found["notes"] if "reader" in note] == []


def test_a_lost_report_and_an_emptied_log_are_found(sample, edited):
    upgrade(sample)
    tamper(sample, "DELETE FROM results WHERE name = 'format-1 report'")
    tamper(edited, "DELETE FROM log")
    with Case.open(sample) as one, Case.open(edited) as other:
        assert alterations(one) == ["The report of an earlier method is gone."]
        assert alterations(other)[0] == "The log has been emptied."


def test_counting_words_again_does_not_seal_an_altered_text(sample):
    tamper(sample, "UPDATE contents SET text = text || ' and more' WHERE document = 19")
    with Case.open(sample) as case:
        screen(case)
        assert alterations(case) == ["The text, exclusions or description of 1 water.txt were altered."]


def change_reader(monkeypatch, change):
    extract = intake.extract

    def changed(*arguments):
        extracted = extract(*arguments)
        return replace(extracted, text=change(extracted.text))

    monkeypatch.setattr(intake, "extract", changed)


def refuse_fish(text):
    if "Fish" in text:
        raise Refusal("damaged", "it is damaged.")
    return text


@pytest.mark.parametrize(
    ("change", "fault"),
    [(lambda text: text.replace("Fish", "Cod"), "reads its file differently"), (refuse_fish, "refuses its file")],
)
def test_a_changed_reader_is_reported_as_that(edited, run, monkeypatch, change, fault):
    change_reader(monkeypatch, change)
    with Case.open(edited) as case:
        run_attribution(case)
    status, found = run("rerun", edited)
    assert (status, found["results"], found["differences"]) == (0, 2, [])
    assert found["notes"][4:] == [
        f"A change of reader: another version of Stylotree read quoting.txt, and this one {fault}. The file and the "
        "stored text are as the log sealed them, so the stored text stands."
    ]


def test_a_changed_fold_is_no_tampering_and_the_text_is_parsed_anew(edited, run, monkeypatch):
    fold, before = content.fold, rows(edited, "SELECT * FROM contents")
    with Case.read(edited) as case:
        document = named(case, "quoting.txt")
        words = checks.measured(document, case.content(document)).words
    monkeypatch.setattr(content, "fold", lambda text: fold(text).replace("by all.", "by one and all."))
    assert [run(action, edited)[0] for action in ("check", "rerun")] == [0, 0]
    with Case.open(edited) as case:
        parser = run_attribution(case).parser
        document = named(case, "quoting.txt")
        assert (document.words, is_current(case)) == (words + 2, True)
        assert case.trees(document.text_hash, parser).text == case.content(document).canonical
    assert rows(edited, "SELECT * FROM contents") == before
    assert [run(action, edited)[0] for action in ("check", "rerun")] == [0, 0]


def test_changed_cleaning_and_checks_leave_old_exclusions_alone(edited, run, monkeypatch):
    cleaned, check, before = intake.cleaned, checks.Screening.check_disputed, rows(edited, "SELECT * FROM contents")
    monkeypatch.setattr(intake, "cleaned", lambda text: cleaned(text).adding([Exclusion(0, 2, "signature")]))

    def stricter(screening, text):
        if text.document.name == "letter.txt":
            text.exclude([(0, 3)], "boilerplate")
        check(screening, text)

    monkeypatch.setattr(checks.Screening, "check_disputed", stricter)
    with Case.open(edited) as case:
        words = named(case, "letter.txt").words
        run_attribution(case)
        findings = case.findings()
        assert [finding.message for finding in findings[named(case, "letter.txt").id]] == [
            "letter.txt keeps the exclusions that it had in an earlier version of Stylotree, which leave "
            f"{words} words. The present checks would leave {words - 3} (boilerplate). To apply them, remove the text "
            "and add it again."
        ]
        assert [finding.kind for finding in findings[named(case, "quoting.txt").id]] == ["shared-passage"]
    assert rows(edited, "SELECT * FROM contents") == before
    assert [run(action, edited)[0] for action in ("check", "rerun")] == [0, 0]


def test_a_new_text_is_screened_against_old_ones_and_leaves_them_alone(edited):
    with Case.open(edited) as case:
        before = case.exclusions()
        letter = " ".join(case.content(named(case, "letter.txt")).text.split()[-50:])
        colin = (cases.EXAMPLE_FOLDER / "known/Colin/5 hedge.txt").read_text()
        add_delivery(case, Delivery.of_text("new.txt", f"{colin}\n{letter}\n\n{NOTICE}"), "known", "Dev")
        after = case.exclusions()
        assert [found.reason for found in after.pop(named(case, "new.txt").id)] == ["boilerplate"]
        assert after == before
        [finding] = case.findings()[named(case, "letter.txt").id]
        assert (finding.kind, "(shared with a known text)" in finding.message) == ("earlier-exclusions", True)


def test_the_analysts_edits_to_an_old_text_hold(edited):
    with Case.open(edited) as case:
        dev, letter = named(case, "Dev 1 water.txt"), named(case, "letter.txt")
        corrections.put_back_exactly(case, dev, [0])
        corrections.exclude_passage(case, letter, " ".join(case.content(letter).text.split()[:3]))
        assert case.content(dev).exclusions == (Exclusion(850, 936, "boilerplate", put_back=True),)
        assert [found.reason for found in case.content(letter).exclusions] == ["excluded by hand"] * 2
        assert earlier_results(case).texts == 14
        corrections.reread(case, letter, "utf-8")
        assert (case.readers()[letter.id], earlier_results(case).texts, alterations(case)) == (VERSION, 13, [])


def test_another_versions_result_is_kept_apart_from_differences(analysed, run, monkeypatch):
    for module in (store, provenance, repetition, earlier_texts):
        monkeypatch.setattr(module, "VERSION", "99")
    monkeypatch.setattr(repetition, "_attribution_differences", lambda old, new: ["The scores differ."])
    maker = f"The attribution was made by another version of Stylotree ({VERSION})."
    notes = [f"{maker} Computed again, it differs as follows.", "The scores differ."]
    assert run("rerun", analysed) == (0, {"results": 2, "differences": [], "notes": notes})
    tamper(analysed, "UPDATE documents SET date = '2001' WHERE id = 1")
    status, found = run("rerun", analysed)
    assert (status, found["differences"]) == (
        1,
        ["The text, exclusions or description of Colin/1 water.txt were altered."],
    )


def test_another_models_result_is_reported_as_that(analysed, run):
    with Case.open(analysed) as case:
        case.save_conclusion("attribution", "attribution", "older", stored_attribution(case), models="older")
        assert earlier_results(case) == Earlier()
    notes = ["The attribution was made by another model. Computed again, it is the same."]
    assert run("rerun", analysed) == (0, {"results": 2, "differences": [], "notes": notes})


def test_a_new_report_lists_the_old_conclusions(edited):
    assert list(earlier_conclusions(Earlier())) == []
    with Case.open(edited) as case:
        text = pdf_text(typeset("t", list(earlier_conclusions(earlier_results(case)))))
    for expected in ("Made by an earlier method", "Attribution of quoting.txt Inconclusive", "cleaned 14 texts"):
        assert expected in text
    assert "Attributedto" + MARKUP.replace(" ", "") in text.replace(" ", "")


def earlier_page(name, task):
    from stylotree.ui import earlier
    from stylotree.workflow.cases import open_case

    earlier.show(open_case(name), task)


def test_pages_show_old_conclusions_with_names_as_text(edited):
    app = AppTest.from_function(earlier_page, args=("edited", "attribution"), default_timeout=60).run()
    assert [expander.label for expander in app.expander] == ["Made by an earlier method"]
    assert re.findall("<strong>(.*?)</strong>", shown(app)) == [
        "letter.txt: Attributed to ![x](leak.png) &lt;img src=leak.png&gt; **b**",
        "quoting.txt: Inconclusive",
        "short.txt: Refused",
    ]
    tamper(edited, "UPDATE results SET value = x'00' WHERE name = 'format-1 attribution'")
    assert not app.run().expander
    assert "The attribution result of an earlier method was altered." in shown(app)


def test_the_report_page_offers_the_old_report(sample):
    app = visit("Report", "sample")
    assert [button.proto.label for button in app.get("download_button")] == ["Download the earlier report"]

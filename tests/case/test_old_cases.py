"""Files that earlier releases saved open whole."""

import json
import re
import shutil
import sqlite3
import tarfile

import msgspec
import psutil
import pytest
from streamlit.testing.v1 import AppTest

from case_files import DATA, examined, is_current, named, rows, run_attribution, stored_attribution, tamper
from stylotree.base.errors import StylotreeError
from stylotree.base.version import VERSION
from stylotree.case import database, log
from stylotree.case import shelf as cases
from stylotree.case.answers import answers_of, due, run
from stylotree.case.audit import alterations
from stylotree.case.earlier import Earlier, earlier_results, in_full
from stylotree.case.format_1 import PairResult
from stylotree.case.history import History
from stylotree.case.job import Job
from stylotree.case.pins import pinned
from stylotree.case.reports import sealed_report
from stylotree.case.requests import withdraw
from stylotree.case.screening import screen
from stylotree.case.settings import settings_of
from stylotree.case.store import Case
from stylotree.evidence.document import sha256
from stylotree.questions.evidence import Settings
from stylotree.report.earlier_sections import earlier_conclusions
from stylotree.report.outline import make_report
from stylotree.report.pdf import typeset
from stylotree.workflow.evidence import remove_documents
from views import pdf_text, shown, visit

PRINTED_SEAL = "4c1b8d8ad93e85639f6cf9cb428fa5558c5cb7bdd1f76fea77b38b5411ab47e6"
LAST_SEAL = "d84304e1e2ca74bf3edb29cb6ba0f4deaad9297816e2c7fe34368e1080b1eaa7"
REPORT = "59b536f260c24d2957f1dd1c22cab1bc2f39dad62787bb866ef7f0659c174e98"
MARKUP = "![x](leak.png) <img src=leak.png> **b**"
CONCLUSIONS = [
    ("letter about the treasurer.txt", "Attributed to Marjorie"),
    ("note on the gate.txt", "Inconclusive"),
    ("letter about the treasurer.txt against 1 water.txt, 2 show.txt and 4 others", "No conclusion"),
    ("note on the gate.txt against 1 water.txt, 2 show.txt and 4 others", "No conclusion"),
]
CONCLUDED_IN_FORMAT_2 = ["letter.txt: Attributed t", "Weak support for differe", "On held-out blocks of th"]


def upgrade(path):
    with Case.open(path):
        pass


def concluded(case):
    return [(one.subject, one.conclusion) for one in earlier_results(case).conclusions]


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
    for table, new_columns in (("documents", 4), ("parses", 1)):
        after[table] = [row[:-new_columns] for row in after[table] if not any(row[-new_columns:])]
    assert after == before
    assert rows(path, "PRAGMA user_version") == [(3,)]
    assert {row[0]: row[1:-1] for row in rows(path, "SELECT * FROM results")} == {
        name if name.startswith("experiment") else f"format-1 {name}": row
        for name, row in results.items()
        if name.startswith(("experiment", "attribution", "verification", "report"))
    }
    with Case.open(path) as case:
        assert (alterations(case), stored_attribution(case), sealed_report(case)) == ([], None, None)
        assert History(case).rows()[-1]["Subject"] == f"to format 3, by Stylotree {VERSION}"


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


def test_check_rerun_and_the_shelf_leave_the_file_as_it_is(sample, case_command):
    assert case_command("check", sample, "--seal", PRINTED_SEAL) == (
        0,
        {"intact": True, "alterations": [], "seal": LAST_SEAL},
    )
    status, found = case_command("rerun", sample)
    assert (status, found["results"], found["differences"], len(found["notes"])) == (0, 1, [], 5)
    assert found["notes"][0] == (
        "The attribution of letter about the treasurer.txt (“Attributed to Marjorie”) was made by an earlier method, "
        "which this version cannot run. It is as the log sealed it."
    )
    assert [(shelved.title, shelved.opens) for shelved in cases.shelf()] == [("format-1", True)]
    assert sample.read_bytes() == (DATA / "format-1.stylotree").read_bytes()


def test_a_read_only_file_opens_whole(sample, case_command, monkeypatch):
    # Permissions do not bind root, so SQLite is told as well.
    sample.chmod(0o444)
    monkeypatch.setattr(database, "_connect", lambda path: sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))
    with Case.open(sample) as case:
        assert (concluded(case), alterations(case), stored_attribution(case)) == (CONCLUSIONS, [], None)
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            case.set_detail("notes", "x")
    assert case_command("check", sample)[0] == 0
    assert sample.read_bytes() == (DATA / "format-1.stylotree").read_bytes()


def test_old_conclusions_and_the_report_outlive_a_new_run(sample, case_command):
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
        assert make_report(case) == sealed_report(case).pdf != before.report.pdf
        assert (is_current(case), earlier_results(case)) == (True, before)
    assert [case_command("check", sample, "--seal", seal)[0] for seal in (PRINTED_SEAL, LAST_SEAL)] == [0, 0]
    status, found = case_command("rerun", sample)
    assert (status, found["results"], found["differences"], len(found["notes"])) == (0, 3, [], 5)


def test_experiments_pins_pairs_and_settings_survive(sample, edited):
    with Case.open(sample) as case:
        assert [answer.request.question for answer in answers_of(case)] == [
            "attribution",
            *["verification"] * 2,
            "experiment",
        ]
        assert answers_of(case, "experiment")[0].result.count == 1
    with Case.open(edited) as case:
        run_attribution(case)
        assert [pin.about for pin in pinned(case, examined(case))] == ["an opening"]
        assert settings_of(case).recipe.classifier == "svm"


def test_removing_a_text_erases_the_old_report_and_marks_the_conclusions(sample):
    with Case.open(sample) as case:
        withdraw(case, answers_of(case, "verification")[1].request)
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
def test_tampering_is_found_on_either_side_of_the_upgrade(sample, case_command, statement, order):
    for step in order.split():
        tamper(sample, statement) if step == "tamper" else upgrade(sample)
    assert case_command("check", sample) == (1, {"intact": False, "alterations": [TAMPERINGS[statement]], "seal": None})
    status, found = case_command("rerun", sample)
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


def test_a_format_2_case_keeps_its_results_as_out_of_date(tmp_path, case_command):
    path = shutil.copyfile(DATA / "format-2.stylotree", tmp_path / "case")
    for opening in (Case.read, Case.open):
        with opening(path) as case:
            answers = answers_of(case)
            assert [answer.result.conclusion[:24] for answer in answers] == CONCLUDED_IN_FORMAT_2
            assert {answer.why_not_current for answer in answers} == {
                "What has changed since it was made: the version of Stylotree."
            }
            assert (alterations(case), earlier_results(case)) == ([], Earlier())
    status, found = case_command("rerun", path)
    assert (status, found["results"], found["differences"]) == (0, 3, [])
    assert sum("was made before a change in the version of Stylotree" in note for note in found["notes"]) == 3


FORMAT_3 = {
    "attribution": ("Attribution", "2 disputed texts: 1 attributed to Marjorie and 1 inconclusive"),
    "verification": ("Verification", "No support for either proposition (likelihood ratio 1/1.9)"),
    "submissions": ("Submissions", "Of 8 submissions, 2 are flagged for a conversation (Farid and Gwen)"),
    "grouping": ("Grouping", "The style points to 3 or 4 writers for these 10 texts"),
    "changes": ("Changes of hand", "A change of hand was found in chat with Helen.txt, from Helen Marsh"),
}


@pytest.fixture(params=FORMAT_3)
def third(request, shelf):
    """A case with one question's results and its report, from before the engine was one pipeline."""
    shelf.mkdir()
    with tarfile.open(DATA / "format-3.tar.xz") as archive:
        data = archive.extractfile(f"format-3/{request.param}.stylotree").read()
    (path := shelf / f"{request.param}.stylotree").write_bytes(data)
    return path


def test_a_format_3_case_shows_its_results_as_out_of_date_and_keeps_its_report(third):
    page, conclusion = FORMAT_3[third.stem]
    with Case.open(third) as case:
        answers = answers_of(case)
        assert answers[-1].result.conclusion.startswith(conclusion)
        assert all(answer.result and "the model" in answer.changes for answer in answers)
        assert (alterations(case), sealed_report(case).pdf[:4]) == ([], b"%PDF")
    words = shown(visit(page, third.stem))
    assert (conclusion in words, "What has changed since it was made: the model" in words) == (True, True)


def test_a_format_3_case_is_checked_computed_again_and_brought_up_to_date(third, case_command, monkeypatch):
    monkeypatch.setattr(Settings, "wants_encoder", lambda *_: False)  # as a setting, that would itself outdate it
    before, (status, checked) = third.read_bytes(), case_command("check", third)
    assert (status, checked["intact"]) == (0, True)
    status, found = case_command("rerun", third)
    assert (status, found["results"] > 0, found["differences"], third.read_bytes() == before) == (0, True, [], True)
    with Case.open(third) as case:
        run(case, due(answers_of(case)))
        assert all(answer.is_current for answer in answers_of(case))
        assert answers_of(case)[0].result.conclusion.rstrip(".") in pdf_text(make_report(case), pages=2)
    assert case_command("check", third, "--seal", checked["seal"])[0] == 0


def test_a_new_report_lists_the_old_conclusions(edited):
    assert list(earlier_conclusions(Earlier())) == []
    with Case.open(edited) as case:
        text = pdf_text(typeset("t", list(earlier_conclusions(earlier_results(case)))))
    for expected in ("Made by an earlier method", "Attribution of quoting.txt Inconclusive", "cleaned 14 texts"):
        assert expected in text
    assert "Attributedto" + MARKUP.replace(" ", "") in text.replace(" ", "")


def earlier_page(name, task):
    from stylotree.case.shelf import open_case
    from stylotree.ui import earlier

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
    assert app.get("download_button")[0].proto.label == "Download the earlier report"
    assert shown(app).count("Only an earlier method has answered it.") == 3

import json
import signal
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest

from case_files import DATA, exclude_passage, is_current, many_texts, run_attribution, stored_attribution, tamper
from stylotree import verify
from stylotree.base.errors import StylotreeError
from stylotree.case import shelf as cases
from stylotree.case.audit import alterations
from stylotree.case.history import History
from stylotree.case.jobs import cancel_job, start_job
from stylotree.case.settings import choose_preset
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.report.outline import make_report
from stylotree.workflow.evidence import add_delivery, remove_documents, set_in_use
from views import pdf_text


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("UPDATE contents SET original = original || 'x' WHERE document = 1", "original file Colin/1 water.txt"),
        ("UPDATE contents SET text = 'other words' WHERE document = 1", "Colin/1 water.txt were altered"),
        ("UPDATE contents SET exclusions = 'junk' WHERE document = 1", "missing or damaged"),
        ("UPDATE documents SET author = 'Dev' WHERE id = 1", "description of Colin/1"),
        ("UPDATE documents SET in_use = 0 WHERE id = 1", "description of Colin/1"),
        ("DELETE FROM documents WHERE id = 2", "Document 2 is gone"),
        ("UPDATE log SET time = '2001' WHERE number = 5", "Log entry 5 was altered"),
        ("UPDATE log SET details = 'junk' WHERE number = 5", "Log entry 5 was altered"),
        ("DELETE FROM log WHERE number = 2", "Log entry 3"),
        ("DELETE FROM log WHERE action = 'attribution finished'", "attribution result was altered"),
        ("DELETE FROM log", "emptied"),
        ("INSERT INTO details VALUES ('preset', 'paper')", "altered: the method that ranks"),
        ("DELETE FROM results WHERE name = 'attribution'", "attribution result is gone"),
        ("UPDATE results SET basis = '{}' WHERE name = 'attribution'", "attribution result was altered"),
        ("UPDATE results SET value = x'00' WHERE name = 'attribution'", "attribution result was altered"),
    ],
)
def test_check_finds_each_alteration(analysed, statement, found, capsys):
    assert main(["case", "check", str(analysed)]) == 0
    tamper(analysed, statement)
    assert main(["case", "check", str(analysed)]) == 1
    assert found in " ".join(capsys.readouterr().out.split())


def test_a_log_cut_short_shows_only_against_a_seal(analysed):
    with Case.open(analysed) as case:
        case.record("attribution started")
        seal = case.last_seal()
        assert alterations(case, seal) == []
        tamper(analysed, "DELETE FROM log WHERE number = (SELECT max(number) FROM log)")
        assert alterations(case) == []
        assert "cut short" in alterations(case, seal)[0]


def test_honest_changes_are_logged_without_text_and_reach_page_one(analysed):
    with Case.open(analysed) as case:
        first, second, *_ = case.documents("known")
        start_job(case, "attribution")
        cancel_job(case)
        case.record("attribution started")
        set_in_use(case, [first], False)
        remove_documents(case, [second])
        exclude_passage(case, case.documents("disputed")[0], "Seed and fertiliser")
        choose_preset(case, "topic-masked")
        run_attribution(case)
        assert alterations(case) == []
        changes = History(case).later_changes()
        assert changes == [
            "The method that ranks is now topic-masked, with no content words or names.",
            "Set aside (known): Colin/1 water.txt.",
            "Removed (known): 1 text, now erased.",
            "A passage excluded by hand (disputed): letter about the treasurer.txt.",
        ]
        assert "3 attribution runs (1 abandoned)" in History(case).runs()
        assert not [entry for entry in case.log() if "fertiliser" in entry.details or "Colin" in entry.details]
        seal, pdf = case.last_seal(), make_report(case)
    assert all(change in pdf_text(pdf, pages=1) for change in changes)
    assert seal in pdf_text(pdf)


def test_an_exported_case_imports_whole_and_reruns_the_same(analysed, evidence, shelf, capsys):
    verify(evidence / "known/Dev/1 water.txt", evidence / "known/Dev/2 show.txt", case=analysed, encoder=False)
    path = shelf / f"{cases.import_case('x', cases.export_case('example'))}.stylotree"
    before = path.read_bytes()
    assert [main(["case", action, str(path), "--json"]) for action in ("check", "rerun")] == [0, 0]
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"results": 3, "differences": [], "notes": []}
    assert path.read_bytes() == before


def test_rerun_trusts_no_stored_result_or_text(analysed, capsys):
    with Case.open(analysed) as case:
        stored = stored_attribution(case)
        forged = replace(stored, results=[replace(stored.results[0], author="Dev"), *stored.results[1:]])
        case.save_sealed("attribution finished", "attribution", case.basis_of("attribution"), forged)
    tamper(analysed, "UPDATE contents SET text = 'other words' WHERE document = 1")
    assert main(["case", "rerun", str(analysed), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["differences"] == [
        "The text, exclusions or description of Colin/1 water.txt were altered.",
        "The stored text of Colin/1 water.txt is not what its original file gives.",
        "letter about the treasurer.txt was “Attributed to Dev”, and is now “Attributed to Marjorie”.",
    ]


def test_a_kill_in_mid_import_loses_nothing(analysed):
    program = f"""
import os, signal, pathlib, case_files
from stylotree.case.store import Case
from stylotree.workflow.evidence import add_delivery
from stylotree.case import log
append, calls = log.append, iter(range(999))
log.append = lambda *a, **k: os.kill(os.getpid(), signal.SIGKILL) if next(calls) == 150 else append(*a, **k)
add_delivery(Case.open(pathlib.Path({str(analysed)!r})), case_files.many_texts(200), "disputed")
"""
    killed = subprocess.run([sys.executable, "-c", program], cwd=DATA.parent)
    assert killed.returncode == -signal.SIGKILL
    with Case.open(analysed) as case:
        assert (alterations(case), is_current(case), len(case.all_documents())) == ([], True, 20)


def test_a_full_disk_loses_nothing(analysed):
    with Case.open(analysed) as case:
        pages = case.connection.execute("PRAGMA page_count").fetchone()[0]
        case.connection.execute(f"PRAGMA max_page_count = {pages + 20}")
        with pytest.raises(sqlite3.OperationalError, match="full"):
            add_delivery(case, many_texts(30), "disputed")
        assert (alterations(case), is_current(case), len(case.all_documents())) == ([], True, 20)


def test_two_tabs_on_one_case(analysed):
    with Case.open(analysed) as one, Case.open(analysed) as other:
        stale = other.documents("known")[:2]
        remove_documents(one, stale[:1])
        set_in_use(other, stale, False)
        remove_documents(other, stale[:1])
        for tab in (one, other):
            add_delivery(tab, many_texts(1), "disputed")
        assert (len(one.documents("known")), len(one.documents("disputed")), alterations(one)) == (16, 3, [])
        start_job(one, "attribution")
        with pytest.raises(StylotreeError, match="another tab"):
            remove_documents(other, stale[1:])
        cancel_job(one)

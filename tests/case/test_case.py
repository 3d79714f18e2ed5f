import sqlite3
from contextlib import closing

import psutil
import pytest

from case_files import wait_for
from stylotree.base.errors import StylotreeError
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.parsing import spacy_parser
from stylotree.workflow import cases, fitting
from stylotree.workflow.attribution import is_current, run_attribution, stored_attribution
from stylotree.workflow.evidence import add_delivery, remove_documents, set_in_use
from stylotree.workflow.jobs import cancel_job, current_job, start_job
from stylotree.workflow.reporting import current_report, make_report

SECRET = "Zanzibar marmalade was hidden in the shed, " * 5


def test_a_case_holds_the_original_bytes_and_only_its_owner_reads_it(tmp_path):
    path, original = tmp_path / "c.stylotree", SECRET.encode("utf-16")
    with Case.create(path, "t") as case:
        add_delivery(case, Delivery.of_uploads([("a.txt", original)]), "disputed")
        assert [entry.action for entry in case.log()] == ["case created", *["detail changed"] * 2, "document added"]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT original FROM contents").fetchall() == [(original,)]
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda case: add_delivery(case, Delivery.of_text("new.txt", SECRET), "known", "Dev"),
        lambda case: add_delivery(case, Delivery.of_text("new.txt", SECRET), "disputed"),
        lambda case: remove_documents(case, case.documents("known")[:1]),
        lambda case: set_in_use(case, case.documents("known")[:1], False),
    ],
)
def test_a_changed_corpus_makes_the_result_stale(analysed, change):
    with Case.open(analysed) as case:
        make_report(case)
        assert is_current(case)
        assert current_report(case)
        change(case)
        assert not is_current(case)
        assert current_report(case) is None
        assert stored_attribution(case).scored[0].author == "Marjorie"
        with pytest.raises(StylotreeError, match="Run the analysis"):
            make_report(case)


def test_one_more_disputed_text_is_all_that_is_parsed_and_nothing_is_fitted(analysed, monkeypatch):
    parsed, parse = [], spacy_parser._parse_chunks
    monkeypatch.setattr(spacy_parser, "_parse_chunks", lambda f, chunks: parsed.extend(chunks) or parse(f, chunks))
    monkeypatch.setattr(fitting.Fitted, "fit", None)
    with Case.open(analysed) as case:
        before = stored_attribution(case).results
        add_delivery(case, Delivery.of_text("z.txt", SECRET), "disputed")
        assert run_attribution(case).results[:2] == before
    assert parsed == [SECRET.strip()]


def test_a_removed_text_leaves_no_trace(analysed):
    with Case.open(analysed) as case:
        add_delivery(case, Delivery.of_text("z.txt", SECRET), "disputed")
        parser = run_attribution(case).parser
        make_report(case)
        document = case.documents("disputed")[-1]
        remove_documents(case, [document])
        assert document.text_hash not in case.parsed(parser)
        assert case.result("report", bytes) is None
    assert b"Zanzibar" not in analysed.read_bytes()


@pytest.mark.parametrize("damage", ["junk", "foreign", "newer"])
def test_an_unusable_case_file_is_explained_and_untouched(analysed, damage):
    if damage == "junk":
        analysed.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(analysed)) as database:
            database.execute("PRAGMA user_version = 99" if damage == "newer" else "PRAGMA application_id = 1")
    before = analysed.read_bytes()
    with pytest.raises(StylotreeError, match="newer" if damage == "newer" else "not a Stylotree case"):
        Case.open(analysed)
    assert [shelved.opens for shelved in cases.shelf()] == [False]
    assert analysed.read_bytes() == before


def test_cases_are_created_imported_and_deleted(analysed, shelf):
    created = cases.create_case("../A: b")
    imported = cases.import_case("x.stylotree", analysed.read_bytes())
    with pytest.raises(StylotreeError, match=r"bad\.stylotree is damaged"):
        cases.import_case("bad.stylotree", b"junk")
    assert sorted(shelved.title for shelved in cases.shelf()) == ["../A: b", "example", "example"]
    cases.delete_case(created)
    cases.delete_case(imported)
    assert list(shelf.iterdir()) == [analysed]


def test_a_job_can_be_cancelled_or_killed_and_then_run_to_its_end():
    with cases.open_case(cases.open_example()) as case:
        first = current_job(case)
        start_job(case, "attribution")
        assert current_job(case).pid == first.pid
        cancel_job(case)
        assert current_job(case).state == "cancelled"

        start_job(case, "attribution")
        psutil.Process(current_job(case).pid).kill()
        assert "interrupted" in wait_for(case).message

        start_job(case, "attribution")
        assert wait_for(case).state == "finished"
        assert is_current(case)


def test_a_failed_job_says_why():
    with cases.open_case(cases.create_case("empty")) as case:
        start_job(case, "attribution")
        assert "No candidate has a usable known text" in wait_for(case).message

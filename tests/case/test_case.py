import sqlite3
from contextlib import closing, suppress

import psutil
import pytest

from case_files import is_current, run_attribution, stored_attribution, wait_for
from stylotree.base.errors import StylotreeError
from stylotree.case import shelf as cases
from stylotree.case.answers import start_answering
from stylotree.case.cache import CaseCache
from stylotree.case.jobs import cancel_job, current_job
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.parsing import spacy_parser
from stylotree.questions.attribution.fitted import Fitted
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.report.outline import make_report
from stylotree.workflow.evidence import add_delivery, remove_documents
from stylotree.workflow.example import open_example

SECRET = (
    "Zanzibar marmalade was hidden in the shed, behind the mower, and nobody on the committee knew of it until the "
    "roof fell in. We ate it all that evening with a loaf and some cheese."
)


def test_a_case_holds_the_original_bytes_and_only_its_owner_reads_it(tmp_path):
    path, original = tmp_path / "c.stylotree", SECRET.encode("utf-16")
    with Case.open_or_create(path, "t") as case:
        add_delivery(case, Delivery.of_uploads([("a.txt", original)]), "disputed")
        assert [entry.action for entry in case.log()] == ["case created", *["detail changed"] * 2, "document added"]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT original FROM contents").fetchall() == [(original,)]
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
    assert path.stat().st_mode & 0o077 == 0


def test_the_documents_follow_another_connection_and_a_rollback(tmp_path):
    with Case.open_or_create(tmp_path / "c.stylotree", "t") as case, Case.open(case.path) as other:
        assert case.all_documents() == []
        add_delivery(other, Delivery.of_text("a.txt", SECRET), "disputed")
        [document] = case.all_documents()
        with suppress(KeyboardInterrupt), case.transaction():
            case.remove([document])
            assert case.all_documents() == []
            raise KeyboardInterrupt
        assert case.all_documents() == [document]


def test_one_more_disputed_text_is_all_that_is_parsed_and_nothing_is_fitted(analysed, monkeypatch):
    parsed, parse = [], spacy_parser._parse_chunks
    monkeypatch.setattr(spacy_parser, "_parse_chunks", lambda f, chunks: parsed.extend(chunks) or parse(f, chunks))
    monkeypatch.setattr(Fitted, "fit", None)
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
        assert document.text_hash not in CaseCache(case).parsed(parser)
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


def test_a_job_can_be_cancelled_or_killed_and_then_run_to_its_end(monkeypatch):
    monkeypatch.setattr("stylotree.workflow.example._SECONDS_TO_WAIT", 0)
    with cases.open_case(open_example()) as case:
        first = current_job(case)
        start_answering(case, [AttributionRequest()])
        assert current_job(case).pid == first.pid
        cancel_job(case)
        assert current_job(case).state == "cancelled"

        start_answering(case, [AttributionRequest()])
        psutil.Process(current_job(case).pid).kill()
        assert "interrupted" in wait_for(case).message

        start_answering(case, [AttributionRequest()])
        assert wait_for(case).state == "finished"
        assert is_current(case)


def test_a_failed_job_says_why():
    with cases.open_case(cases.create_case("empty")) as case:
        start_answering(case, [AttributionRequest()])
        assert "No candidate has a usable known text" in wait_for(case).message

"""An archive: growing, erasing, and cases that draw on it."""

import json
import shutil

import pytest
import zstandard
from distributed import Client, get_task_stream

import stylotree
from builders import filler, invented_prose, write_reference
from stylotree.base.errors import StylotreeError
from stylotree.case.audit import alterations
from stylotree.case.rerun import rerun
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.parsing import chunks
from stylotree.parsing.no_parser import NoParser
from stylotree.questions.search import collection
from stylotree.workflow import from_archive
from stylotree.workflow.example import EXAMPLE_FOLDER
from views import pdf_text, shown, visit

FORUM, CLASS = EXAMPLE_FOLDER / "forum", EXAMPLE_FOLDER / "class"
ESSAY = "cars in town.txt"


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "archive.stylotree"
    stylotree.archive(path, CLASS / "known", parser="none")
    stylotree.archive(path, FORUM / "known")
    return path


@pytest.fixture
def archive(built_once, tmp_path):
    return shutil.copy(built_once, tmp_path)


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def authors(path, role):
    with Case.read(path) as case:
        return {document.author for document in case.documents(role)}


def test_only_new_texts_are_read(archive, tmp_path, monkeypatch):
    parsed, parse = [], NoParser.parse
    monkeypatch.setattr(NoParser, "parse", lambda self, texts, *more: parsed.extend(texts) or parse(self, texts, *more))
    put(tmp_path / "new/Zoe/1.txt", text := invented_prose(1, 1))
    found = stylotree.archive(archive, [CLASS / "known", tmp_path / "new"])
    assert (found.added, found.already_held, found.writers, found.texts, parsed) == (1, 16, 22, 43, [text])


def test_an_archive_that_grew_gives_the_leads_of_its_texts_all_at_once(archive, tmp_path):
    whole = tmp_path / "whole.stylotree"
    stylotree.archive(whole, [FORUM / "known", CLASS / "known"], parser="none")
    before = whole.read_bytes()
    grown, at_once = (stylotree.search(path, FORUM / "disputed").results[0].leads for path in (archive, whole))
    assert (grown, grown[0].author) == (at_once, "millrace")
    assert whole.read_bytes() == before


def test_a_run_that_was_stopped_goes_on_from_where_it_was(tmp_path, monkeypatch):
    write_reference(tmp_path / "texts", 12)
    monkeypatch.setattr(collection, "_WORDS_PER_SAVE", 1000)
    portrayed, portray = [], collection.Collection.portrayed
    monkeypatch.setattr(collection.Collection, "portrayed", lambda *a: portrayed.extend(a[2]) or portray(*a))

    def stop_half_way(stage, done):
        if stage.startswith("Indexing") and done >= 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stylotree.archive(tmp_path / "a.stylotree", tmp_path / "texts", parser="none", progress=stop_half_way)
    assert 6 <= len(portrayed) < 12
    assert (stylotree.archive(tmp_path / "a.stylotree").writers, len(portrayed)) == (12, 12)


def test_new_texts_are_checked_against_those_that_share_their_wording(archive, tmp_path):
    old = (CLASS / "known/Cleo/a place.txt").read_text()
    put(tmp_path / "new/Zoe/mine.txt", old)
    [finding] = stylotree.archive(archive, tmp_path / "new").findings
    assert (finding.kind, "also filed under Cleo" in finding.message) == ("two-authors", True)
    query = put(tmp_path / "query.txt", f"{invented_prose(0, 0)} {old[:400]}")
    found = stylotree.search(archive, query)
    assert any(one.kind == "shared-passage" and "a place.txt" in one.message for one in found.findings)


def test_nothing_of_an_erased_person_stays_in_the_file(archive, tmp_path, capsys):
    put(tmp_path / "new/Quentin Zabriskie/1.txt", f"{invented_prose(3, 0)} The xylophonist was late.")
    put(tmp_path / "new/Quentin Zabriskie/2.docx", "no document")
    put(tmp_path / "new/Zoe/1.txt", invented_prose(3, 0))
    stylotree.archive(archive, tmp_path / "new")
    assert main(["archive", archive, "--erase", "Quentin Zabriskie"]) == 0
    assert "keep their own copies" in " ".join(capsys.readouterr().out.split())
    with Case.read(tmp_path / "archive.stylotree") as case:
        stored = case.connection.execute("SELECT value FROM results UNION ALL SELECT trees FROM parses").fetchall()
        assert not alterations(case)
    everything = b"".join(
        [(tmp_path / "archive.stylotree").read_bytes(), *(zstandard.decompress(v) for (v,) in stored)]
    )
    assert not any(word in everything for word in (b"Zabriskie", b"xylophonist"))
    found = stylotree.search(archive, put(tmp_path / "query.txt", invented_prose(3, 5)))
    assert (found.accounts, found.results[0].leads[0].author) == (22, "Zoe")


def test_a_case_takes_the_writers_of_its_kind_and_stands_without_the_archive(archive, tmp_path, monkeypatch):
    write_reference(tmp_path / "others", 6)
    stylotree.archive(archive, tmp_path / "others")
    monkeypatch.setattr(from_archive, "REFERENCE_WRITERS", 6)
    known, questioned = (
        put(tmp_path / "known/Al/1.txt", invented_prose(20, 0)),
        put(tmp_path / "q.txt", invented_prose(20, 1)),
    )
    path, options = tmp_path / "case.stylotree", {"parser": "none", "reference": archive}
    found = stylotree.attribute(known.parents[1], questioned, case=path, report=tmp_path / "r.pdf", **options)
    assert authors(path, "reference") == {f"writer {n}" for n in range(6)}
    assert "12 texts came from another collection" in pdf_text(tmp_path / "r.pdf")
    [pair] = stylotree.verify(known, questioned, **options).results
    assert pair.log10_lr == found.results[0].ranking[0].log10_lr
    (tmp_path / "archive.stylotree").unlink()
    with Case.read(path) as case:
        assert vars(rerun(case)) == {"results": 1, "differences": [], "notes": []}


def test_a_class_takes_its_earlier_work_and_a_copy_of_anyones_is_found(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(from_archive, "REFERENCE_WRITERS", 2)
    put(tmp_path / "new/Leaver/old.txt", old := filler(5, 300))
    stylotree.archive(archive, tmp_path / "new")
    put(tmp_path / "claimed/Cleo/essay.txt", old)
    shutil.copytree(CLASS / "claimed/Amara", tmp_path / "claimed/Amara")
    copy, own = stylotree.screen(archive, tmp_path / "claimed", parser="none", case=tmp_path / "case.stylotree").results
    assert authors(tmp_path / "case.stylotree", "known") == {"Amara", "Cleo"}
    assert (copy.verdict, copy.copies[0].writer, own.claimed, own.log10_lr > 0) == ("copied", "Leaver", "Amara", True)


def test_a_cluster_does_the_parsing_and_the_command_says_where_the_texts_go(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(chunks, "_LEAST_SHARED_CHARACTERS", 0)
    monkeypatch.setattr(chunks, "_TASK_CHARACTERS", 3000)
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        address, command = cluster.scheduler.address, ["archive", str(tmp_path / "a.stylotree"), str(CLASS / "known")]
        with get_task_stream(cluster) as stream:
            assert main([*command, "--dask", address, "--json"]) == 0
    printed = capsys.readouterr()
    assert f"The texts will leave this machine, for the Dask cluster at {address}." in printed.err
    assert json.loads(printed.out)["added"] == 16
    assert stream.data


def test_an_archive_and_a_case_are_never_changed_by_mistake(archive, analysed, tmp_path):
    for call, cause in [
        (lambda: stylotree.archive(analysed, CLASS / "known"), "is a case"),
        (lambda: stylotree.archive(tmp_path / "none.stylotree"), "no archive at"),
        (lambda: stylotree.archive(archive, erase="Nobody"), "no text by Nobody"),
        (lambda: stylotree.attribute(CLASS / "known", FORUM / "disputed", case=archive), "is an archive"),
        (lambda: stylotree.attribute(CLASS / "known", archive), "texts are wanted here"),
    ]:
        with pytest.raises(StylotreeError, match=cause):
            call()
    assert len(authors(tmp_path / "archive.stylotree", "known")) == 21


def test_in_the_app_a_case_takes_a_reference_and_a_person_is_erased(archive, analysed, shelf):
    shutil.copy(archive, shelf / "archive.stylotree")
    app = visit("Archive")
    next(button for button in app.button if button.label == "Take a reference from it").click().run()
    assert "Added 42 texts from the archive." in shown(app)
    app = visit("Archive", "archive")
    app.toggle[0].set_value(True).run()
    assert "against all the student's others" in shown(app).replace("&#x27;", "'")
    next(button for button in app.button if button.label == "Erase for good").click().run()
    assert "The archive has 40 texts by 20 writers" in shown(app)

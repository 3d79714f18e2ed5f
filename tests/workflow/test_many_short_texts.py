"""Texts that belong together are judged together, however they are cut into files."""

import json
import random

import pytest

import stylotree
from samples import GERMAN
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.language import detect_language
from stylotree.evidence.sources import Delivery
from stylotree.workflow.batches import mark_together
from stylotree.workflow.evidence import add_delivery

TEXT_SPEAK = "wat u doin l8r m8 gonna b ova dere afta skool innit lol kk"
PLAIN = [f"I will be at the shed by {hour} so you can bring the key and the ladder with you" for hour in range(20)]


def added(case, texts, role, author=None):
    return add_delivery(case, Delivery.of_uploads((f"{n}.txt", t.encode()) for n, t in enumerate(texts)), role, author)


def test_a_batchs_short_texts_are_in_its_language_until_it_is_taken_apart():
    assert detect_language(TEXT_SPEAK) not in ("en", None)
    with Case.open_or_create(None, "") as case:
        documents = added(
            case, [TEXT_SPEAK, " ".join(random.Random(0).choices(GERMAN.split(), k=120)), *PLAIN], "disputed"
        ).documents
        mark_together(case, documents, "Batch 1")
        screen(case)
        assert [document.name for document in case.all_documents() if not document.admitted] == ["1.txt"]
        mark_together(case, documents, None)
        assert case.all_documents()[0].language == detect_language(TEXT_SPEAK)


def test_an_authors_many_short_texts_are_in_one_language():
    with Case.open_or_create(None, "") as case:
        assert {document.language for document in added(case, [TEXT_SPEAK, *PLAIN], "known", "Ann").new} == {"en"}


def slack_day(day, text):
    sent = {"type": "message", "user": "U1", "user_profile": {"real_name": "Ann"}, "text": text}
    return json.dumps([sent | {"ts": str(1710442980 + 86400 * day)}])


def mail(day, text):
    return f"From: Ann <U1@example.org>\nMessage-ID: <{day}@x>\nDate: {day + 1} Mar 2024 10:00:00 +0000\n\n{text}"


def log(day, text):
    return f"[10:02] <Ann> {text}\n[10:03] <Ben> no\n"


@pytest.mark.parametrize(("suffix", "written"), [("json", slack_day), ("eml", mail), ("log", log)])
def test_changes_reads_a_senders_files_as_one_text(tmp_path, suffix, written):
    (export := tmp_path / "export").mkdir()
    for day, text in enumerate(PLAIN[:3]):
        (export / f"{day}.{suffix}").write_text(written(day, f"{text} when you come back"))
    hands, *_ = stylotree.changes(export, parser="none").results
    assert (hands.file, hands.sender.partition(" ")[0]) == (f"0.{suffix} and 2 more files", "Ann")


def test_a_verification_of_texts_taken_together_judges_their_language_together(evidence):
    (folder := evidence / "texts").mkdir()
    for number, text in enumerate([f"{TEXT_SPEAK} {TEXT_SPEAK}", *PLAIN]):
        (folder / f"{number}.txt").write_text(text)
    [pair] = stylotree.verify(evidence / "known/Dev", folder, together=True, parser="none").results
    assert pair.log10_lr is not None

import json
from dataclasses import replace

import pytest

from builders import filler
from case_files import exclude_passage, kept_out, remarks
from samples import GERMAN, TEXT_SPEAK
from stylotree.base.errors import StylotreeError
from stylotree.case.answers import evidence_of
from stylotree.case.store import Case
from stylotree.cli import main
from stylotree.evidence import limits
from stylotree.evidence.by_hand import places_of
from stylotree.evidence.sources import Delivery
from stylotree.workflow import corrections
from stylotree.workflow.evidence import add_delivery, remove_documents
from stylotree.workflow.example import EXAMPLE_FOLDER

FOOTER = "The society accepts no liability for tools left on the paths or in the shed overnight."


@pytest.fixture
def case():
    with Case.open_or_create(None, "t") as opened:
        add(opened, {f"{author}/{n}.txt": filler([ord(author), n], 300) for author in "AB" for n in range(2)})
        yield opened


def add(case, files, role="known"):
    add_delivery(case, Delivery.of_uploads((name, text.encode()) for name, text in files.items()), role)


def named(case, name):
    return next(document for document in case.all_documents() if document.name == name)


def seen(case, name):
    return case.content(named(case, name)).canonical


def kinds(findings):
    return [(finding.file, finding.kind) for finding in findings]


def test_clean_evidence_has_no_findings(case):
    assert (kept_out(case), remarks(case)) == ([], [])


def test_an_authors_words_count_once(case):
    first, second = seen(case, "A/0.txt"), seen(case, "A/1.txt").split()
    edited = " ".join(word if n % 10 else "thing" for n, word in enumerate(second, 1))
    add(
        case, {"A/2.txt": first, "A/3.txt": f"{first} {filler(9)}", "A/4.txt": edited, "A/5.txt": " ".join(second[:99])}
    )
    assert [finding.message for finding in remarks(case)] == ["A/2.txt was not added, since it is a copy of A/0.txt."]
    assert kinds(kept_out(case)) == [(f"A/{n}.txt", "duplicate") for n in (0, 4, 5)]
    assert [(d.name, d.words) for d in case.documents("known")][:2] == [("A/1.txt", 300), ("A/3.txt", 360)]


def test_texts_that_only_overlap_both_count(case):
    add(case, {"A/2.txt": " ".join([*seen(case, "A/0.txt").split()[:100], filler(9, 200)])})
    assert (kinds(remarks(case)), kept_out(case)) == ([("A/2.txt", "duplicate")], [])


def test_a_text_under_two_authors_is_set_aside_until_one_goes(case):
    add(case, {"B/2.txt": seen(case, "A/0.txt").upper(), "A/2.txt": filler(8)})
    assert kinds(kept_out(case)) == [("A/0.txt", "two-authors"), ("B/2.txt", "two-authors")]
    assert len(case.documents("known")) == 4
    remove_documents(case, [named(case, "B/2.txt")])
    assert kept_out(case) == []


def test_a_quoted_passage_is_shown_and_not_counted_and_a_copy_is_refused(case):
    quoted = " ".join(seen(case, "B/1.txt").split()[100:130])
    add(
        case,
        {"quotes.txt": f'Hear this: "{quoted}" Enough. {filler(7)}', "copy.txt": seen(case, "A/1.txt")},
        "disputed",
    )
    assert seen(case, "quotes.txt") == f"Hear this: Enough. {filler(7)}"
    assert "quotes.txt shares 30 words with B/1.txt" in remarks(case)[0].message
    assert "copy.txt was refused: it is a copy of A/1.txt" in kept_out(case)[0].message

    corrections.put_back_exactly(case, named(case, "quotes.txt"), [0])
    add(case, {"A/2.txt": filler(5), "B/2.txt": filler(6)})
    assert quoted in seen(case, "quotes.txt")


@pytest.mark.parametrize("replacement", ["", "thing", "any other thing"])
@pytest.mark.parametrize("every", [11, 20, 40])
def test_an_edited_copy_is_refused(case, every, replacement):
    edited = [word if n % every else replacement for n, word in enumerate(seen(case, "A/1.txt").split(), 1)]
    add(case, {"edited.txt": " ".join(edited)}, "disputed")
    assert kinds(kept_out(case)) == [("edited.txt", "copy")]


def test_own_words_between_two_quotations_are_kept(case):
    source = seen(case, "A/1.txt").split()
    add(case, {"reply.txt": " ".join([*source[:60], filler(7, 25), *source[65:125]])}, "disputed")
    assert seen(case, "reply.txt") == filler(7, 25)


@pytest.mark.parametrize("body_words", [8, 200])
def test_boilerplate_goes_from_known_and_disputed_texts(case, body_words):
    add(
        case,
        {
            f"{author}/{n}.txt": f"{filler([n, ord(author)], body_words)} {FOOTER * (author == 'A')}"
            for author in "AB"
            for n in range(5, 11)
        },
    )
    add(case, {"q.txt": f"{filler(3)} {FOOTER}"}, "disputed")
    assert seen(case, "A/5.txt") == filler([5, ord("A")], body_words)
    assert seen(case, "q.txt") == filler(3)
    assert "duplicate" not in dict(kinds(remarks(case))).values()


def test_the_order_of_adding_changes_nothing(case):
    texts = {f"A/{n}.txt": f"{filler(n)} {FOOTER}" for n in range(5, 9)}
    with Case.open_or_create(None, "t") as other:
        add(other, {"q.txt": f"{filler(3)} {FOOTER}"}, "disputed")
        for name in [*reversed(texts), *(document.name for document in case.all_documents())]:
            add_delivery(other, Delivery.of_text(name, texts.get(name) or seen(case, name)), "known", name[0])
        add(case, texts | {"B/0.txt": seen(case, "B/0.txt")})
        add(case, {"q.txt": f"{filler(3)} {FOOTER}"}, "disputed")
        assert [replace(d, id=0) for d in other.all_documents()] == [replace(d, id=0) for d in case.all_documents()]


def test_another_language_is_refused_until_it_is_overruled(case):
    add(case, {"de.txt": GERMAN, "sms.txt": TEXT_SPEAK}, "disputed")
    [refusal] = kept_out(case)
    assert "de.txt was refused: it reads as German, and the case is in English" in refusal.message
    corrections.overrule_language(case, [named(case, "de.txt")])
    assert len(case.documents("disputed")) == 2


def test_what_is_too_short_or_empty_after_cleaning_is_refused(case):
    add(case, {"19.txt": filler(1, 19), "20.txt": filler(2, 20), "reply.txt": f"> {filler(3)}"}, "disputed")
    assert kinds(kept_out(case)) == [("19.txt", "too-short"), ("reply.txt", "empty")]
    corrections.put_back_exactly(case, named(case, "reply.txt"), [0])
    assert [document.name for document in case.documents("disputed")] == ["20.txt", "reply.txt"]


def test_little_unequal_and_stray_writing_is_remarked_on():
    with Case.open_or_create(None, "t") as case:
        add_delivery(case, Delivery.of_paths([EXAMPLE_FOLDER / "known"]), "known")
        assert remarks(case) == []
        letter = (EXAMPLE_FOLDER / "disputed/letter about the treasurer.txt").read_text()
        add(case, {"Dev/7.txt": letter, "Eve/1.txt": filler(1)})
        assert kinds(remarks(case)) == [("Eve", "little-text"), ("Eve", "unequal"), ("Dev/7.txt", "unlike-author")]


def test_corrections_never_touch_the_original(case):
    original = "Caf\u00e9 prices rose. Ann said this. And this too. We left."
    add(case, {"C/1.txt": original, "A/9.txt": filler(1)})
    corrections.reread(case, named(case, "C/1.txt"), "windows-1252")
    assert seen(case, "C/1.txt").startswith("CafÃ©")
    corrections.reread(case, named(case, "C/1.txt"), "utf-8")
    exclude_passage(case, named(case, "C/1.txt"), "Ann  said ... too.")
    assert seen(case, "C/1.txt") == "Café prices rose. We left."
    corrections.correct(case, [corrections.Correction(named(case, "C/1.txt"), " Bo ", "reference", "3 May 2021")])
    document = named(case, "C/1.txt")
    assert (document.author, document.role, document.date, document.words) == ("Bo", "reference", "2021-05-03", 5)
    assert case.original(document) == original.encode()
    assert places_of(case.content(document), "Ann said") == []
    with pytest.raises(StylotreeError, match="needs an author"):
        corrections.correct(case, [corrections.Correction(document, "", "known", None)])


def test_many_short_messages_are_pooled_in_order(case):
    add(
        case,
        {
            f"{author}/m{n}.txt": filler([n, ord(author)], 5)
            for author, many in (("A", 90), ("B", 3))
            for n in range(many)
        },
    )
    texts = evidence_of(case).pooled(case.documents("known"))
    assert [len(text.documents) for text in texts] == [1, 1, 45, 45, *[1] * 5]
    assert texts[2].name == "A/m0.txt and 44 more, pooled"


def test_a_case_past_its_words_takes_nothing(case, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CASE_WORDS", 1300)
    with pytest.raises(StylotreeError, match="would pass 1,300 words"):
        add(case, {"A/5.txt": filler(1), "B/5.txt": filler(2)})
    assert len(case.all_documents()) == 4


def test_inspect_prints_what_the_analysis_sees(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(f"“{filler(1)}”\n\n> {filler(2)}")
    (tmp_path / "b.txt").touch()
    assert main(["inspect", str(tmp_path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    [document] = printed["documents"]
    assert (document["file"], document["text"], document["words"]) == ("a.txt", f'"{filler(1)}"', 60)
    assert document["excluded"] == [{"reason": "quoted reply", "text": f"> {filler(2)}"}]
    assert [(finding["file"], finding["kind"]) for finding in printed["findings"]] == [("b.txt", "empty")]

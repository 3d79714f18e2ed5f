"""What is seen before it counts, and the analyst's decisions when files come again."""

from collections import Counter

import pytest

from builders import chat_log, chatter, filler, zipped
from case_files import exclude_passage, remarks
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.workflow.corrections import Correction, correct, reread
from stylotree.workflow.evidence import add_delivery, set_in_use, summary, take_in
from stylotree.workflow.intake import Intake, Label
from stylotree.workflow.people import people_in, rename

FILES = {f"{name}/{n}.txt": filler(10 * len(name) + n) for name in ("Jay", "John Jay", "Kimberley") for n in range(2)}
TURNS = [*chatter("Ann", 1, 3), *chatter("Ben", 2, 3), ("Ben", "<Media omitted>")]


@pytest.fixture
def case():
    with Case.open_or_create(None, "t") as case:
        yield case


def uploads(files):
    return Delivery.of_uploads(
        (name, data if isinstance(data, bytes) else data.encode()) for name, data in files.items()
    )


def labels(case):
    return sorted((d.name, d.role, d.author, bool(d.in_use), bool(d.admitted), d.date) for d in case.all_documents())


def mail(address, seed):
    return f"From: Ann Reed <{address}>\nDate: Mon, 25 Mar 2024 10:00:00 +0000\n\n{filler(seed)}\n"


@pytest.mark.parametrize(
    "again", [FILES, {"all.zip": zipped(FILES)}, {f"evidence/known/{name}": text for name, text in FILES.items()}]
)
def test_adding_the_same_files_again_undoes_nothing(case, again):
    add_delivery(case, uploads(FILES), "known")
    jay, _, kim = people_in(case.all_documents())
    rename(case, jay.documents, "John Jay")
    set_in_use(case, kim.documents[:1], False)
    correct(case, [Correction(kim.documents[1], None, "disputed", "2020-01-02")])
    before = labels(case)
    receipt = add_delivery(case, uploads(again), "known")
    assert labels(case) == before
    assert summary(case, [receipt])[:2] == ["Nothing new counts.", "Already in the case: 6."]
    assert len(receipt.relabelled) == 4


def test_new_texts_of_someone_who_was_merged_or_disputed_follow_them(case):
    add_delivery(case, uploads(FILES | {"chat.txt": chat_log(*TURNS)}), "known")
    people = {person.name: person for person in people_in(case.all_documents())}
    rename(case, people["Jay"].documents, "John Jay")
    rename(case, people["Ben"].documents, "", "disputed")
    later = {"Jay/9.txt": filler(9), "chat.txt": chat_log(*TURNS, ("Ben", "One more thing."), ("Ann", "What is it?"))}
    new = add_delivery(case, uploads(FILES | later), "known").new
    assert [(d.name, d.role, d.author) for d in new] == [
        ("Jay/9.txt", "known", "John Jay"),
        ("chat.txt/message 7", "disputed", None),
        ("chat.txt/message 8", "known", "Ann"),
    ]


def test_a_later_export_that_numbers_its_messages_anew_adds_only_what_is_new(case):
    add_delivery(case, uploads({"chat.txt": chat_log(*TURNS)}), "known")
    assert len(add_delivery(case, uploads({"chat.txt": chat_log(("Ben", "Hello there."), *TURNS)}), "known").new) == 1


@pytest.mark.parametrize("name", ["t.csv", "t corrected.csv"])
def test_a_table_with_corrected_dates_dates_its_texts(case, name):
    def table(*dates):
        return "author,date,text\n" + "".join(f"A,{date},{filler(n)}\n" for n, date in enumerate(dates))

    add_delivery(case, uploads({"t.csv": table("01/02/2024", "03/04/2024")}), "known")
    assert [finding.kind for finding in remarks(case)] == ["dates"]
    correct(case, [Correction(case.all_documents()[1], "A", "known", "1999-09-09")])
    receipt = add_delivery(case, uploads({name: table("2024-02-01", "2024-04-03")}), "known")
    assert (sorted(d.date for d in case.all_documents()), receipt.updated) == (["1999-09-09", "2024-02-01"], 1)
    assert [finding.kind for finding in remarks(case)] == ([] if name == "t.csv" else ["repeated"])


def test_two_addresses_are_two_people_until_they_are_merged(case):
    for seed, address in enumerate(("ann@one.example", "ann@two.example")):
        add_delivery(case, uploads({f"{seed}.eml": mail(address, seed)}), "known")
    first, second = people_in(case.all_documents())
    assert (first.name, second.name) == ("Ann Reed", "Ann Reed <ann@two.example>")
    assert "same-person" in [finding.kind for finding in remarks(case)]
    rename(case, second.documents, "Ann Reed")
    assert add_delivery(case, uploads({"2.eml": mail("ann@two.example", 2)}), "known").new[0].author == "Ann Reed"
    [merged] = people_in(case.all_documents())
    assert (merged.addresses, remarks(case)) == (["ann@one.example", "ann@two.example"], [])


def test_nothing_counts_until_it_is_taken_in_under_the_analysts_labels(case):
    files = {"chat.txt": chat_log(*TURNS, *chatter("Cy", 3, 1)), "loose.txt": filler(1), "other.txt": filler(2)}
    intake = Intake.of(case, uploads(files), "known")
    _, ben, cy, loose, _ = proposed = intake.labels([])
    assert ([label.name for label in proposed.values()], case.all_documents()) == (["Ann", "Ben", "Cy", None, None], [])
    assert [finding.message for finding in intake.remarks] == ["Left out in reading chat.txt: 1 media mark."]
    chosen = {ben: Label("Ben", "disputed"), cy: Label("Cy", None), loose: Label("Ann", "known")}
    receipt = take_in(case, intake, proposed | chosen)
    take_in(case, intake, proposed | chosen)  # a second click
    assert Counter((d.role, d.author) for d in case.all_documents()) == {("known", "Ann"): 4, ("disputed", None): 3}
    assert [(finding.file, finding.kind) for finding in receipt.refused] == [("other.txt", "no-author")]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.txt": "Too short."}, ["Nothing new counts.", "Refused: 1."]),
        ({"a.txt": filler(1), "b.txt": ""}, ["Added 1 text.", "Refused: 1."]),
        ({"t.csv": f"date,text\n01/02/2024,{filler(1)}\n"}, ["Added 1 text."]),
    ],
)
def test_the_receipt_says_what_happened(case, files, said):
    assert summary(case, [add_delivery(case, uploads(files), "disputed")]) == said


def test_reading_again_keeps_what_was_excluded_by_hand(case):
    [document] = add_delivery(case, uploads({"a.txt": f"Café £5. Cut this. {filler(1)}"}), "disputed").new
    exclude_passage(case, document, "Cut this.")
    for encoding, opening in (("windows-1252", "CafÃ© Â£5."), ("utf-8", "Café £5.")):
        reread(case, document, encoding)
        assert case.content(document).canonical == f"{opening} {filler(1)}"


def test_workers_read_files_as_one_process_does(evidence, monkeypatch):
    (evidence / "known/Dev/empty.txt").touch()
    delivery = Delivery.of_paths([evidence / "known"])
    with Case.open_or_create(None, "Workers") as case:
        alone = Intake.of(case, delivery, "known")
        monkeypatch.setattr("stylotree.workflow.intake._LEAST_SHARED_BYTES", 0)
        assert Intake.of(case, delivery, "known") == alone
    assert (len(alone.new), [finding.file for finding in alone.refused]) == (18, ["Dev/empty.txt"])

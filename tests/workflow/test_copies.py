"""Each word counts once: adding any evidence again changes no ratio, and undoes no decision."""

import html
import random
import textwrap

import pytest

import stylotree
from builders import chat_log, filler, zipped
from case_files import exclude_passage, kept_out, named, remarks
from stylotree.case.answers import run
from stylotree.case.audit import alterations
from stylotree.case.settings import choose_parser
from stylotree.case.store import Case
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.sources import Delivery
from stylotree.questions.attribution.request import AttributionRequest
from stylotree.questions.changes.request import ChangesRequest
from stylotree.questions.grouping.request import GroupingRequest
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.verification.request import PairRequest
from stylotree.workflow.batches import mark_together
from stylotree.workflow.corrections import Correction, correct
from stylotree.workflow.evidence import add_delivery, set_in_use, take_in
from stylotree.workflow.intake import Intake, Label
from stylotree.workflow.people import rename


@pytest.fixture
def case():
    with Case.open_or_create(None, "t") as case:
        yield case


def uploads(files):
    return Delivery.of_uploads(
        (name, text if isinstance(text, bytes) else text.encode()) for name, text in files.items()
    )


def add(case, files, role="known"):
    return add_delivery(case, uploads(files), role)


def turns(seed, count, *senders):
    """Every third is only "ok"."""
    return [(senders[n % len(senders)], filler([seed, n], 14) if n % 3 else "ok") for n in range(count)]


def table(rows):
    return "author,text\n" + "".join(f"{author},{text}\n" for author, text in rows)


def mailbox(rows, header=""):
    return "".join(
        f"From x Mon Mar 25 10:00:00 2024\n{header}From: {who} <{who}@example.org>\n"
        f"Date: Mon, 25 Mar 2024 10:{n:02}:00 +0000\n\n{text}\n\n"
        for n, (who, text) in enumerate(rows)
    )


def again(name, text, draw):
    """The same evidence as it may come a second time."""
    stem, _, suffix = name.rpartition(".")
    stem = draw.choice([f"{stem} (1)", f"{stem} copy"])
    if suffix == "mbox":
        return {f"{stem}.mbox": text.replace("From: ", "X-Folder: All\nFrom: ")}
    if suffix == "csv":
        header, *rows = text.splitlines()
        return {f"{stem}.csv": "\r\n".join([header, *draw.sample(rows, len(rows))])}
    if "chat" in stem:
        lines = text.splitlines(keepends=True)
        return {f"{stem}.txt": "".join(draw.choice([lines, lines[:-3], lines[3:], lines * 2]))}
    return draw.choice(
        [
            {f"{stem}.txt": text},
            {f"{stem}.txt": textwrap.fill(text, 50)},
            {f"{stem}.txt": f"{text}\n\n{text}"},
            {f"{stem}.html": f"<html><body><p>{html.escape(text)}</p></body></html>"},
        ]
    )


EVIDENCE = {
    "known": {
        **{f"{name}/{n}.txt": filler([ord(name[0]), n], 80) for name in ("Ann", "Annie", "Ben") for n in range(2)}
        | {"Annie/0.txt": filler(70, 80), "Annie/1.txt": filler(71, 80), "Ben/2.txt": filler(72, 80)},
        "chat.txt": chat_log(*turns(1, 18, "Cy", "Dev")),
        "rows.csv": table(turns(2, 12, "Eve", "Flo")),
        "box.mbox": mailbox([(who, filler([3, n], 40)) for n, who in enumerate(["Gus", "Hal"] * 2)]),
    },
    "disputed": {
        **{f"letter {n}.txt": filler([4, n], 60) for n in range(2)},
        **{f"note {n}.txt": filler([5, n], 15) for n in range(3)},
        "odd chat.txt": chat_log(*turns(6, 50, "Who", "Who", "Who", "Who", "Else")),
    },
    "claimed": {f"{name}/essay.txt": filler([7, n], 80) for n, name in enumerate(["Ann", "Ben"])},
    "reference": {f"R{writer}/{n}.txt": filler([8, writer, n], 80) for writer in range(2) for n in range(2)},
}


def decided_case(case):
    choose_parser(case, "none")
    for role, files in EVIDENCE.items():
        add(case, files, role)
    rename(case, [d for d in case.all_documents() if d.author == "Annie"], "Ann")
    aside = ["Ben/2.txt", "chat.txt/message 1", "rows.csv/row 2", "box.mbox/message 1", "letter 1.txt"]
    set_in_use(case, [named(case, name) for name in aside], False)
    for name in ("Ann/0.txt", "chat.txt/message 2", "box.mbox/message 2", "letter 0.txt", "Ben/essay.txt"):
        exclude_passage(case, named(case, name), " ".join(case.content(named(case, name)).canonical.split()[:6]))
    correct(case, [Correction(named(case, "chat.txt/message 4"), "Dev", "known", "2024-03-26")])
    take_notes_together(case)


def take_notes_together(case):
    mark_together(case, [d for d in case.all_documents() if "note" in d.name], "Notes")


def ratios(case):
    ann = [document for document in case.documents("known") if document.author == "Ann"]
    pair = PairRequest.of("pair", ann, [named(case, "letter 0.txt")])
    requests = [AttributionRequest(), pair, ClassRequest(), ChangesRequest(), GroupingRequest()]
    attribution, verified, screened, changes, grouping = run(case, requests)
    return {
        "attribution": {one.file: one.ranking for one in attribution.results},
        "verification": (verified.score, verified.log10_lr),
        "submissions": {one.file: one.score for one in screened.results},
        "changes": {one.name: (one.parts, one.changes, one.likeliest) for one in changes.results},
        "grouping": (grouping.links, [group.files for group in grouping.details]),
    }


def decisions(case):
    counted = (d for d in case.all_documents() if d.in_use and d.admitted)
    return [(d.name, d.role, d.author, d.date, case.content(d).canonical) for d in counted]


@pytest.mark.parametrize("seed", range(2))
def test_adding_any_evidence_again_changes_no_ratio_and_undoes_no_decision(case, seed):
    decided_case(case)
    before, draw = (decisions(case), ratios(case)), random.Random(seed)
    for role, files in draw.choices(list(EVIDENCE.items()), k=2) + list(EVIDENCE.items()):
        copies = {name: text for file in files.items() for name, text in again(*file, draw).items()}
        add(case, draw.choice([copies, copies | files, {"all.zip": zipped(copies)}]), role)
    take_notes_together(case)
    assert decisions(case) == before[0]
    assert ratios(case) == before[1]
    assert alterations(case) == []


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("seed", range(1))
def test_a_command_gives_the_same_ratios_with_copies_among_its_files(tmp_path, seed):
    notes = {name: text for name, text in EVIDENCE["disputed"].items() if name.startswith(("note", "letter"))}
    draw, files = random.Random(seed), {"known": EVIDENCE["known"], "notes": notes}

    def answers():
        options = {"parser": "none", "together": True}
        [attributed] = stylotree.attribute(tmp_path / "known", tmp_path / "notes", **options).results
        [verified] = stylotree.verify(tmp_path / "known/Ben", tmp_path / "notes", **options).results
        return attributed.words, attributed.ranking, verified.score

    for folder, own in files.items():
        write(tmp_path / folder, own)
    before = answers()
    for folder, own in [*files.items()] * 2:
        write(tmp_path / folder, {name: text for file in own.items() for name, text in again(*file, draw).items()})
    assert answers() == before


def said(case):
    return [case.content(document).canonical for document in case.all_documents() if document.admitted]


def test_a_message_that_was_sent_twice_stays_two_and_a_later_export_adds_only_the_rest(case):
    sent = [("Ann", "ok"), ("Ann", "ok"), ("Ben", filler(1, 30)), ("Ben", filler(1, 30))]
    first = chat_log(*sent).replace("10:01", "10:00")
    add(case, {"chat.txt": first})
    add(case, {"chat (1).txt": first + "25/03/2024, 11:00 - Ann: ok\n"})
    assert said(case) == ["ok"] * 3 + [filler(1, 30)] * 2
    assert [finding.message for finding in remarks(case) if finding.kind == "repeated"] == [
        "Not added from chat (1).txt: 4 texts already taken from chat.txt."
    ]


@pytest.mark.parametrize("second", ["26/03/2024", "01/02/2024"])
def test_the_same_few_words_in_another_chat_are_another_message(case, second):
    add(case, {"one.txt": chat_log(*turns(1, 4, "Ann", "Ben"))})
    add(case, {"other.txt": chat_log(*turns(2, 4, "Ann", "Ben")).replace("25/03/2024", second)})
    assert said(case).count("ok") == 4


def test_an_export_in_another_time_zone_is_the_same_chat(case):
    chat = chat_log(*turns(1, 6, "Ann", "Ben"))
    add(case, {"one.txt": chat})
    assert add(case, {"other.txt": chat.replace(" 10:", " 15:")}).new == []


def test_a_short_mail_that_was_sent_twice_stays_two(case):
    add(case, {"box.mbox": mailbox([("Ann", filler(1, 30))] * 2), "long.mbox": mailbox([("Ben", filler(2, 100))] * 2)})
    assert said(case) == [filler(1, 30), filler(1, 30), filler(2, 100)]


def test_rows_that_a_table_holds_three_times_count_once(case):
    add(case, {"rows.csv": table(turns(1, 5, "Ann") * 3)})
    assert said(case) == [text for _, text in turns(1, 5, "Ann")]


def test_an_edited_copy_does_not_bring_back_an_excluded_passage(case):
    add(case, {"A/1.txt": f"Not by her at all. {filler(1)}"})
    exclude_passage(case, named(case, "A/1.txt"), "Not by her at all.")
    add(case, {"A/2.txt": f"Not by her at all. {filler(1)} Yours ever."})
    assert said(case) == [filler(1)]


def test_a_copy_counts_again_once_its_batch_has_lost_the_original(case):
    add(case, {"a.txt": filler(1), "b.txt": filler(1)}, "disputed")
    mark_together(case, case.all_documents(), "Batch")
    assert [finding.message for finding in kept_out(case)] == [
        "b.txt is not counted: all of it repeats its writer's other text, such as a.txt."
    ]
    set_in_use(case, [named(case, "a.txt")], False)
    assert [document.name for document in case.documents("disputed")] == ["b.txt"]


def test_a_person_who_was_left_out_stays_out_until_the_analyst_takes_them_in(case):
    rows = [("Ann", filler(1)), ("Ben", filler(2))]
    intake = Intake.of(case, uploads({"box.mbox": mailbox(rows)}), "known")
    ann, ben = intake.labels([])
    take_in(case, intake, {ann: Label("Ann", "known"), ben: Label("Ben", None)})
    later = {"all.mbox": mailbox([*rows, ("Ben", filler(3))], "X-Folder: All\n")}
    assert add(case, later).new == []
    assert "Ben" not in str(case.details())
    take_in(case, Intake.of(case, uploads(later), "known"), {ben: Label("Ben", "known")})
    assert [d.author for d in add(case, {"new.mbox": mailbox([("Ben", filler(4))])}).new] == ["Ben"]


@pytest.mark.parametrize("times", [2, 3])
@pytest.mark.parametrize("text", [filler(1, 12), f"{filler(1)} :)", f"{filler(1)}\n\nKind regards,\nAnn Reed"])
def test_a_text_that_is_pasted_again_counts_once(text, times):
    assert cleaned(Content("\n\n".join([text] * times))).canonical == cleaned(Content(text)).canonical


@pytest.mark.parametrize(("words", "times"), [(39, 2), (40, 1)])
def test_a_long_passage_counts_once_and_a_refrain_stays(words, times):
    passage = filler(1, words)
    text = f"{filler(2)} One. {passage} Two. {filler(3)} Three. {passage} Four."
    assert cleaned(Content(text)).canonical.count(passage) == times

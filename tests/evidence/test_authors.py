import json

import pytest

from stylotree.base.errors import StylotreeError
from stylotree.cli import main
from stylotree.evidence.authors import doubts, submissions
from stylotree.evidence.choices import Choices
from stylotree.evidence.people import lookalikes, people_of
from stylotree.evidence.sources import Delivery

ANN, BEN = "Ann Reed <ann@example.org>", "Ben Oak <ben@example.org>"
CHAT = "14/03/2024, 19:03 - Ann Reed: one\n14/03/2024, 19:04 - Ben Oak: two\n"
ONE_SIDED = "14/03/2024, 19:03 - Ben Oak: one\n14/03/2024, 19:04 - Ben Oak: two\n"
UNTITLED = "id,who,text\n1,Ann,one\n2,Ben,two\n3,Ann,three\n"


def mail(sender):
    return f"From: {sender}\nSubject: s\n\nbody\n"


def delivered(files, **choices):
    return Delivery.of_uploads([(name, text.encode()) for name, text in files.items()], Choices(**choices))


def authors(delivery, typed=None):
    return [file.author for file in submissions(delivery, "known", typed)[0]]


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({"Marjorie/diary_march.txt": "x", "Marjorie/poem_2021.txt": "y"}, ["Marjorie"] * 2),
        ({"Marjorie/Diary_March.txt": "x", "Marjorie/Letter_2021.txt": "y"}, ["Marjorie"] * 2),
        ({"Marjorie/letters/To_Ben.txt": "x", "Marjorie/2021/a.txt": "y", "Marjorie/b.txt": "z"}, ["Marjorie"] * 3),
        ({"Ann/sms.csv": "type,body\nsent,mine\nreceived,theirs\n"}, ["Ann"]),
        ({"Ann Reed/chat.txt": CHAT, "Ben Oak/chat.txt": CHAT}, ["Ann Reed", "Ben Oak"]),
        ({"m.csv": "text,author\na.txt,Ann\n", "a.txt": "x"}, ["Ann"]),
        ({"Ann/tweets.csv": "text\nmine\nRT @ben: his\n", "Ann/Inbox.msf": "index"}, ["Ann"]),
        ({"text_1.txt": "x", "Ann_One.txt": "y"}, ["Ann", None]),
        ({"Cy_inbox.csv": "from,text\nAnn,x\n,y\n", "Cy_letter.eml": mail(BEN)}, ["Ann", None, "Ben Oak"]),
        ({"Ann Reed/chat.txt": CHAT, "Ann Reed/essay.txt": "x"}, ["Ann Reed", "Ben Oak", "Ann Reed"]),
        ({"reed, ann/chat.txt": CHAT}, ["reed, ann", "Ben Oak"]),
        ({"WhatsApp Chat - Ben Oak/_chat.txt": ONE_SIDED}, ["Ben Oak"] * 2),
        ({"Ben/chat.txt": ONE_SIDED}, ["Ben"] * 2),
        ({"Ann/1.eml": mail(ANN), "Ann/2.eml": mail("Reed, Ann <a@example.net>")}, ["Ann"] * 2),
        ({"Suspect A/1.eml": mail(ANN), "Suspect B/1.eml": mail(BEN)}, ["Suspect A", "Suspect B"]),
        ({"case 7/1.eml": mail(ANN), "case 7/2.eml": mail(BEN)}, ["Ann Reed", "Ben Oak"]),
        (
            {"Inbox/1.eml": mail(ANN), "Inbox/2.eml": mail(BEN), "Sent/1.eml": mail(ANN)},
            ["Ann Reed", "Ben Oak", "Ann Reed"],
        ),
        ({"Ann/t.csv": "id,title,stars,text\n1,Up,5,one\n2,Down,5,two\n3,Up,4,three\n"}, ["Ann"] * 3),
    ],
)
def test_clear_evidence_is_no_doubt(files, wanted):
    assert (authors(delivered(files)), doubts(delivered(files), "known")) == (wanted, [])


@pytest.mark.parametrize(
    ("files", "option", "outcomes"),
    [
        ({"Cy/t.csv": UNTITLED}, "author_column", {"who": ["Ann", "Ben", "Ann"], "": ["Cy"] * 3}),
        ({"t.csv": "author,said\nAnn,it was locked again today\n"}, "text_column", {"said": ["Ann"], "": []}),
        (
            {"t.csv": "name,grade,comments\nAnn,5,a good essay on the whole\n"},
            "text_column",
            {"comments": ["Ann"], "": []},
        ),
        (
            {"m.csv": "a.txt,Ann\nb.txt,Ben\n", "a.txt": "x", "b.txt": "y"},
            "author_column",
            {"column 2": ["Ann", "Ben"], "": [None] * 2},
        ),
        (
            {"Ann/1.eml": mail(ANN), "Ann/2.eml": mail(BEN), "Cy/1.txt": "x"},
            "authors_from",
            {"sender": ["Ann Reed", "Ben Oak", "Cy"], "folder": ["Ann", "Ann", "Cy"]},
        ),
        ({"Ann Reed/1.eml": mail(BEN)}, "authors_from", {"sender": ["Ben Oak"], "folder": ["Ann Reed"]}),
        ({"Ann/t.csv": "name,type,body\nBen,received,x\n"}, "authors_from", {"sender": ["Ben"], "folder": ["Ann"]}),
        ({"Ann/chat.txt": ONE_SIDED}, "authors_from", {"sender": ["Ben Oak"] * 2, "folder": ["Ann"] * 2}),
        (
            {"Regency/Austen_Emma.txt": "x", "Regency/Scott_Waverley.txt": "y"},
            "authors_from",
            {"folder": ["Regency"] * 2, "file-name": ["Austen", "Scott"]},
        ),
    ],
)
def test_a_guess_is_a_doubt_that_each_answer_settles(files, option, outcomes):
    [doubt] = doubts(delivered(files), "known")
    assert (doubt.option, [value for value, _ in doubt.answers]) == (option, list(outcomes))
    assert doubt.file in files
    assert doubt.file in doubt.cause
    for value, wanted in outcomes.items():
        settled = delivered(files, **{option: value})
        assert (authors(settled), doubts(settled, "known")) == (wanted, [])


def test_no_choice_makes_one_writer_of_a_chat():
    delivery = delivered({"Cy/chat.txt": CHAT}, authors_from="folder")
    assert authors(delivery) == authors(delivery, "Cy") == ["Ann Reed", "Ben Oak"]


def test_disputed_texts_keep_their_senders_and_need_no_author():
    delivery = delivered({"a.eml": mail(ANN), "t.csv": UNTITLED})
    assert [(file.author, file.sender) for file in submissions(delivery, "disputed")[0][:2]] == [
        (None, ANN),
        (None, None),
    ]
    assert doubts(delivery, "disputed") == []


def test_one_senders_messages():
    assert authors(delivered({"Ann/chat.txt": CHAT}, sender="ben oak")) == ["Ben Oak"]
    assert authors(delivered({"chat.txt": CHAT}, sender="Ben Oak"), "Suspect") == ["Suspect"]
    mails = {"1.eml": mail(ANN), "2.eml": mail("Ann Reed <other@example.org>")}
    assert authors(delivered(mails, sender="ANN@example.org")) == [ANN]
    with pytest.raises(StylotreeError, match=f"could be {ANN} and Ann Reed <other"):
        authors(delivered(mails, sender="Ann Reed"))
    with pytest.raises(StylotreeError, match=r'No message is from "Cy"\. The senders are Ann Reed and Ben Oak'):
        authors(delivered({"chat.txt": CHAT}, sender="Cy"))


def test_a_table_of_metadata(tmp_path):
    table = "File name;Student;Date;Assignment;Role\n"
    table += "A.txt;Ann;2024-03-14;E1;\nb;Ben;;E1;\nq.txt;Ben;;E2;disputed\nz.txt;Cy;;;\n"
    for name, text in {"list.csv": table, "a.txt": "1", "b.txt": "2", "q.txt": "3", "Cy_x.txt": "4"}.items():
        (tmp_path / name).write_text(text)
    found, refusals = submissions(Delivery.of_paths([tmp_path]), "known")
    assert [(file.name, file.role, file.author, file.date, file.assignment) for file in found] == [
        ("a.txt", "known", "Ann", "2024-03-14", "E1"),
        ("b.txt", "known", "Ben", None, "E1"),
        ("q.txt", "disputed", None, None, "E2"),
    ]
    assert [(finding.file, finding.kind) for finding in refusals] == [("z.txt", "missing"), ("Cy_x.txt", "no-author")]


def test_metadata_without_authors_dates_the_files_in_folders():
    delivery = delivered({"m.csv": "path,date\nAnn/1.txt,2020\nBen/1.txt,2021\n", "Ann/1.txt": "x", "Ben/1.txt": "y"})
    assert [(file.author, file.date) for file in submissions(delivery, "known")[0]] == [
        ("Ann", "2020"),
        ("Ben", "2021"),
    ]


def test_an_address_is_one_person_unless_it_has_several_names():
    people = {
        "Ann <a@x.org>": "Ann Reed",
        "Ann Reed <a@x.org>": "Ann Reed",
        "a@x.org": "Ann Reed",
        "Ben Oak <club@x.org>": "Ben Oak",
        "Cy Oak <club@x.org>": "Cy Oak",
        "club@x.org": "club@x.org",
    }
    assert people_of(people) == people


def test_lookalikes():
    names = [
        "Jay",
        "jay",
        "Reed, Ann",
        "Ann Reed",
        "Zoë",
        "Zoe",
        "Al <a@x.org>",
        "Al <b@x.org>",
        "Di",
        "Ed",
        "Bo",
        "Bo Oak",
    ]
    assert lookalikes([*names, "info@x.org", "info@y.org"], {"Di": {"Di <c@x.org>"}, "Ed": {"c@x.org"}}) == [
        ("Jay", "jay", "the names differ only in capitals"),
        ("Reed, Ann", "Ann Reed", "the names differ only in order, accents, capitals, punctuation or a title"),
        ("Zoë", "Zoe", "the names differ only in order, accents, capitals, punctuation or a title"),
        ("Al <a@x.org>", "Al <b@x.org>", "one name is under two addresses"),
        ("Di", "Ed", "both write from c@x.org"),
        ("Bo", "Bo Oak", "one name is part of the other"),
    ]


def test_inspect_reports_doubts_and_takes_their_options(tmp_path, capsys):
    (tmp_path / "t.csv").write_text(UNTITLED + "4,Ben,<Media omitted>\n")
    assert main(["inspect", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["findings"][0]["message"] == (
        'No title in t.csv says which column, if any, names the writers. Settle it with --author-column "who" or "".'
    )
    assert main(["inspect", str(tmp_path), "--json", "--author-column", "who", "--sender", "ben"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [(one["author"], one["sender"], one["text"]) for one in printed["documents"]] == [("Ben", "Ben", "two")]
    assert printed["left_out"] == {"media mark": 1}

"""Valid files in forms that were once cut, garbled or given to the wrong writer."""

import csv
import io
import json
import random

import pytest

from stylotree.evidence.authors import doubts, submissions
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.formats.delimited import delimited
from stylotree.evidence.sources import Delivery

PIECES = ["Yes", "Ben", "we met", ",", ", ", ";", '"', '"No," she said.', "\n", "\n", "\r\n", "1,5", "."]


def delivered(files):
    return Delivery.of_uploads([(name, text.encode()) for name, text in files.items()])


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes_is_read_back(delimiter, quoting):
    chance = random.Random(0)
    for _ in range(500):
        rows = [["author", "text"], *([name, "A" + "".join(chance.choices(PIECES, k=8))] for name in ("Ann", "Cy"))]
        csv.writer(written := io.StringIO(newline=""), delimiter=delimiter, quoting=quoting).writerows(rows)
        assert list(delimited(written.getvalue(), delimiter)) == rows


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "Author\tText\nAnn\tone\nBen\ttwo\n"),
        ("t.txt", "\n".join(json.dumps({"user": a, "body": b}) for a, b in [("Ann", "one"), ("Ben", "two")])),
        ("t.js", 'var posts = [{"user": "Ann", "body": "one"}, {"user": "Ben", "body": "two"}];'),
        ("t.dat", "\ufeffþFROMþ\x14þTEXTþ\r\nþAnnþ\x14þoneþ\r\nþBenþ\x14þtwoþ\r\n"),
    ],
)
def test_a_table_is_known_by_its_content(name, text):
    assert [(file.sender, file.data) for file in delivered({name: text}).files] == [("Ann", b"one"), ("Ben", b"two")]


def test_names_that_differ_in_capitals_stay_two():
    found, _ = submissions(delivered({"t.csv": "author,text\nJay,one\njay,two\nJay,three\n"}), "known")
    assert [file.author for file in found] == ["Jay", "jay", "Jay"]


@pytest.mark.parametrize("rest", [" - my - essay.txt", "/essay.txt"])
def test_brightspace(rest):
    folder = "Essay 1 Download Mar 15, 2024 900 AM"
    names = ["51-33 - Ann Reed-Oak - Mar 14, 2024 105 PM", "52-33 - Cy - Mar 14, 2024 1105 AM"]
    delivery = delivered({f"{folder}/{name}{rest}": "x" for name in names} | {f"{folder}/index.html": "<p>Ann</p>"})
    assert [(file.author, file.date, file.assignment) for file in submissions(delivery, "known")[0]] == [
        ("Ann Reed-Oak", "2024-03-14 13:05:00", "Essay 1"),
        ("Cy", "2024-03-14 11:05:00", "Essay 1"),
    ]


def test_canvas_marked_blind():
    delivery = delivered({"Essay/anon_k3Xp9_70410_a.txt": "x", "Essay/anon_LATE_bd7ne_70411_a.txt": "y"})
    assert {file.author for file in submissions(delivery, "known")[0]} == {"Student k3Xp9", "Student bd7ne"}


@pytest.mark.parametrize("number", ["", "1041 - "])
def test_a_folder_of_files_that_open_with_full_names_is_not_taken_for_one_writers(number):
    delivery = delivered({f"Week 4/{number}{name} - Cars.txt": name for name in ("Ann Reed", "Ben Oak")})
    assert [doubt.answers[1] for doubt in doubts(delivery, "known")] == [
        ("file-name", "They are by Ann Reed and Ben Oak")
    ]


@pytest.mark.parametrize(
    "block",
    [
        f"{'_' * 40}\nMicrosoft Teams Need help?\nJoin the meeting now\nMeeting ID: 123 456\nPasscode: ab\n{'_' * 40}",
        "Ann Reed is inviting you to a scheduled Zoom meeting.\n\nTopic: Shed\nJoin Zoom Meeting\nhttps://example.org/j",
        "Join with Google Meet: https://example.org/abc\nOr dial: +44 20 7946 0000 PIN: 1#",
    ],
)
def test_a_calendars_block_goes_and_the_words_around_it_stay(block):
    assert cleaned(Content(f"Come at noon.\n\n{block}\n\nBring the key.")).canonical == "Come at noon. Bring the key."


@pytest.mark.parametrize("opening", ["----- Message transmis ----- De :", "----- Videresendt ting ----- Fra:"])
def test_a_forwarded_message_whose_headers_run_into_one_line(opening):
    assert cleaned(Content(f"See this.\n\n {opening} Cy <cy@example.org>A : Ann\nHis words.")).canonical == "See this."

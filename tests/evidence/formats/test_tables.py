import io
import json

import openpyxl
import pytest

from stylotree.evidence.choices import Choices
from stylotree.evidence.rows import Table
from stylotree.evidence.sources import Delivery


def rows(name, text, **choices):
    delivery = Delivery.of_uploads([(name, text.encode())], Choices(**choices))
    assert delivery.findings == []
    return [(file.sender, file.data.decode()) for file in delivery.files]


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
@pytest.mark.parametrize(
    "texts",
    [('"one', "two", "three"), ('"one', "two", 'three"'), ('"one', 'a "two"', "three"), ('"One" he said', "two", "3")],
)
def test_a_stray_quotation_mark_stays_in_its_row(delimiter, texts):
    wanted = list(zip(("Ann", "Ben", "Cy"), texts, strict=True))
    assert rows("t.csv", "\n".join(map(delimiter.join, [("author", "text"), *wanted]))) == wanted


def test_a_quoted_text_keeps_its_lines():
    table = 'author,text\nAnn,"Dear Ben\nThanks, Ann"\nBen,"say ""no""\nok,then"\n'
    assert rows("t.csv", table) == [("Ann", "Dear Ben\nThanks, Ann"), ("Ben", 'say "no"\nok,then')]


def test_a_row_whose_end_cannot_be_told_is_refused():
    [finding] = Delivery.of_uploads([("t.csv", b'author,text\nAnn,"say "no"\nthen, go"\n')]).findings
    assert "row 2 has a stray quotation mark" in finding.message


@pytest.mark.parametrize(
    ("table", "sender"),
    [
        ("To: (Name),Body,From: (Name),From: (Address)\nBen,x,Ann,A@example.org", "Ann <a@example.org>"),
        ('From,To,Text\n"Reed, Ann <a@example.org>",Ben,x', "Reed, Ann <a@example.org>"),
        ("senderEmail,messageBody\na@example.org,x", "a@example.org"),
        ("First name,Last name,Essay\nAnn,Reed,x", "Ann Reed"),
        ("Name,Type,Message\nBen,Sent,x", "Owner of t.csv"),
        ("Contact,Direction,Message\nBen,Incoming,x", "Ben"),
        ("Exported by,Cy\n\nauthor,text\nAnn,x", "Ann"),
    ],
)
def test_columns_that_name_the_writer(table, sender):
    assert rows("t.csv", table) == [(sender, "x")]


@pytest.mark.parametrize(
    "data",
    [
        {"count": 2, "data": {"posts": [{"author": "Ann", "text": "a b"}, {"author": "Ben", "text": "c"}]}},
        [{"user": {"name": "Ann"}, "text": "a b", "quoted": {"text": "no"}}, {"user": {"name": "Ben"}, "text": "c"}],
        [{"from": "Ann", "text": ["a ", {"type": "bold", "text": "b"}]}, {"from": "Ben", "text": "c"}],
        {"authors": [{"name": "Ann", "posts": [{"text": "a b"}]}, {"name": "Ben", "posts": [{"text": "c"}]}]},
        [{"author": "Ann", "texts": ["a b"]}, {"author": "Ben", "texts": ["c"]}],
        [{"author": "Ann", "body": "a b", "replies": [{"author": "Ben", "body": "c"}]}],
        [{"from": {"name": name}, "body": {"content": text}} for name, text in (("Ann", "a b"), ("Ben", "c"))],
        {"m1": {"author": "Ann", "text": "a b"}, "m2": {"author": "Ben", "text": "c"}},
        {"author": {"0": "Ann", "1": "Ben"}, "text": {"0": "a b", "1": "c"}},
        {"name": "Club", "messages": [{"from": "Ann", "text": "a b"}, {"from": "Ben", "text": "c"}]},
        [["author", "text"], ["Ann", "a b"], ["Ben", "c"]],
    ],
)
def test_nested_json(data):
    assert rows("t.json", json.dumps(data, indent=1)) == [("Ann", "a b"), ("Ben", "c")]


def test_every_sheet_is_read_or_named():
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "Jan": [["Author", "Text"], ["Ann", "x"]],
        "Feb": [["From", "Comment"], ["Ben", "y z"]],
        "Sums": [[1], [2]],
    }
    for title, lines in sheets.items():
        sheet = workbook.create_sheet(title)
        for line in lines:
            sheet.append(line)
    workbook.save(buffer)
    delivery = Delivery.of_uploads([("t.xlsx", buffer.getvalue())])
    assert [(file.name, file.sender) for file in delivery.files] == [
        ("t.xlsx/Jan row 2", "Ann"),
        ("t.xlsx/Feb row 2", "Ben"),
    ]
    assert delivery.tables[1] == Table("t.xlsx (sheet Feb)", ["From", "Comment"], "Comment", "From", None)
    assert [remark.message.partition(",")[0] for remark in delivery.remarks] == ["t.xlsx (sheet Sums) was not read"]


def test_chosen_columns():
    table = b"Who,Said,Text,When\nAnn,x,y,01/02/2024\n"
    choices = Choices(text_column="said", author_column="Who", date_column="When", day_first=True)
    [file] = Delivery.of_uploads([("t.csv", table)], choices).files
    assert (file.sender, file.data, file.date) == ("Ann", b"x", "2024-02-01")
    [remark] = Delivery.of_uploads([("t.csv", table)], Choices(author_column="Hoo")).remarks
    assert remark.message == 't.csv has no column "Hoo". It has Who, Said, Text and When.'


def test_short_rows_are_messages_and_mail_is_not():
    table = "sender,message\nAnn,hi\nAnn,<Media omitted>\n" + "Ben,👍\n" * 4
    delivery = Delivery.of_uploads([("chat.csv", table.encode()), ("mail.csv", b"from,subject,body\nAnn,s,hi\n")])
    assert [(file.name, file.format) for file in delivery.files] == [
        ("chat.csv/row 2", "message"),
        ("mail.csv/row 2", "txt"),
    ]
    assert delivery.left_out == {"media mark": 1, "wordless message": 4}

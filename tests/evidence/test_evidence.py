import pytest

from builders import zipped
from stylotree.case.store import Case
from stylotree.evidence.authors import submissions
from stylotree.evidence.checks.overlap import duplicate_groups
from stylotree.evidence.dates import read_dates
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery
from stylotree.workflow.evidence import add_delivery

PROSE = (
    "“I can’t pay £40 for a plot,” said the café’s owner — and she meant it. The committee listened politely, "
    "then moved on to the question of the hedge, which had been waiting since the spring."
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(encoding):
    assert examine(Submission("a.txt", PROSE.encode(encoding), "disputed")).content.text == PROSE


def test_an_accent_far_into_a_file_is_read():
    text = "plain words " * 30_000 + "café"
    assert examine(Submission("a.txt", text.encode(), "known", "A")).content.text == text


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n ... \n", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "unreadable"),
        ("a.xml", b"<a>word word</a>", "unreadable"),
    ],
)
def test_unusable_disputed_files_are_refused(name, data, kind):
    with pytest.raises(Refusal) as refusal:
        examine(Submission(name, data, "disputed"))
    assert refusal.value.kind == kind


@pytest.mark.parametrize(
    "uploads",
    [
        [("Ann/1.txt", b"x"), ("Bo/2.txt", b"y")],
        [("all/known/Ann/1.txt", b"x"), ("all/known/Bo/2.txt", b"y"), ("all/.DS_Store", b"z")],
        [("Ann.zip", zipped({"1.txt": "x"})), ("Bo.zip", zipped({"2.txt": "y"}))],
        [("all.zip", zipped({"k/Ann/1.txt": "x", "k\\Bo\\2.txt": "y", "__MACOSX/k/Ann/._1.txt": "z"}))],
    ],
)
def test_authors_come_from_folders(uploads):
    found = submissions(Delivery.of_uploads(uploads), "known")[0]
    assert [(file.author, file.name, file.data) for file in found] == [
        ("Ann", "Ann/1.txt", b"x"),
        ("Bo", "Bo/2.txt", b"y"),
    ]


def test_bad_files_are_named_and_the_rest_goes_on():
    uploads = [("A/good.txt", PROSE.encode()), ("A/empty.txt", b""), ("B.zip", b"junk"), ("loose.txt", b"words")]
    with Case.open_or_create(None, "t") as case:
        receipt = add_delivery(case, Delivery.of_uploads(uploads), "known")
        assert [document.name for document in case.documents("known")] == ["A/good.txt"]
        assert {finding.file: finding.kind for _, finding in case.refusals()} == {
            "A/empty.txt": "empty",
            "B.zip": "unreadable",
            "loose.txt": "no-author",
        }
    assert all(finding.file in finding.message for finding in receipt.refused)


def test_a_repeated_upload_is_skipped_and_a_namesake_is_kept():
    with Case.open_or_create(None, "t") as case:
        receipts = [
            add_delivery(case, Delivery.of_text("a.txt", text), "disputed") for text in (PROSE, PROSE, PROSE + " No.")
        ]
        assert [(len(receipt.new), len(receipt.present)) for receipt in receipts] == [(1, 0), (0, 1), (1, 0)]


def test_near_duplicates_share_a_group():
    def story(letter):
        return " ".join(f"{letter}{number}" for number in range(100))

    texts = [story("a"), story("b"), story("a")[:200] + " " + story("c"), "too short", story("b").upper()]
    assert duplicate_groups(texts).tolist() == [0, 1, 0, 2, 1]


def mail(sender, date="Mon, 3 May 2021 10:00:00 +0200"):
    return f"From: {sender}\nDate: {date}\nSubject: s\n\nbody\n".encode()


def mailbox(*messages):
    return b"".join(b"From x Mon May  3 10:00:00 2021\n" + message + b"\n" for message in messages)


@pytest.mark.parametrize(
    "uploads",
    [
        [("Ann_Letters_1.txt", b"x"), ("Bo_Diary.txt", b"y")],
        [("corpus.zip", zipped({"corpus/Ann_One.txt": "x", "corpus/Bo_Two.txt": "y", "corpus/Thumbs.db": "z"}))],
        [("t.csv", b"author,text\nAnn,x\nBo,y\n")],
        [("t.csv", "My table\r\n\r\n Text ;Author\r\nx;Ann \r\n;\r\ny;Bo\r\n".encode("utf-16"))],
        [("export/t.tsv", b"id\tSender\tBody\n1\tAnn\tx\n2\tBo\ty\n")],
        [("t.jsonl", b'{"author": "Ann", "text": "x"}\n\n{"Author": "Bo", "Text": "y"}\n')],
        [("1.eml", mail("Ann <a@example.org>")), ("2.eml", mail("=?utf-8?q?Bo?= <b@example.org>"))],
        [("Ann/in.mbox", mailbox(mail("Ann <a@example.org>"), mail("Bo <b@example.org>")))],
        [("list.csv", b"Ann,C:\\texts\\a\\1.txt,One\nBo,/texts/b/1.txt,Two\n"), ("a/1.txt", b"x"), ("b/1.txt", b"y")],
    ],
)
def test_authors_come_from_names_columns_senders_and_lists(uploads):
    found, findings = submissions(Delivery.of_uploads(uploads), "known")
    assert ([file.author for file in found], findings) == (["Ann", "Bo"], [])
    assert len({file.data for file in found}) == 2


def test_a_sender_is_their_address_and_mail_is_dated_in_utc():
    messages = mail("Ann <A@example.org>"), mail("a@example.org", "soon"), mail("Ann <other@example.org>")
    found, _ = submissions(Delivery.of_uploads([("in.mbox", mailbox(*messages))]), "known")
    assert [file.author for file in found] == [*["Ann <a@example.org>"] * 2, "Ann <other@example.org>"]
    assert [file.date for file in found[:2]] == ["2021-05-03 08:00:00", None]


def test_a_jgaap_list_on_disk_brings_its_files_and_its_disputed_texts(tmp_path):
    (tmp_path / "texts").mkdir()
    for name in ("a", "q"):
        (tmp_path / f"texts/{name}.txt").write_text(name)
    (tmp_path / "list.csv").write_text(f"Ann,texts/a.txt,A\n,{tmp_path}/texts/q.txt,Q\nBo,gone.txt,B\n")
    found, findings = submissions(Delivery.of_paths([tmp_path / "list.csv"]), "known")
    assert [(file.role, file.author, file.data) for file in found] == [("known", "Ann", b"a"), ("disputed", None, b"q")]
    assert [(finding.file, finding.kind) for finding in findings] == [("gone.txt", "missing")]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (["2024-03-01", "", "1 May 2020 14:30", "1788"], ["2024-03-01", None, "2020-05-01 14:30:00", "1788"]),
        (["01/02/2024", "25/02/2024"], ["2024-02-01", "2024-02-25"]),
        (["01/02/2024", "02/25/2024"], ["2024-01-02", "2024-02-25"]),
        (["01.02.2024", "45352"], ["2024-02-01", "2024-03-01"]),
    ],
)
def test_dates_as_people_type_them(typed, read):
    assert read_dates(typed) == read


def test_an_author_typed_in_several_ways_stays_several_and_an_empty_row_is_named():
    with Case.open_or_create(None, "t") as case:
        table = "author,text\nann,a\nAnn ,b\nAnn,c\nＡnn.,d\nAnn,\n".encode()
        receipt = add_delivery(case, Delivery.of_uploads([("t.csv", table)]), "known")
        assert [document.author for document in case.documents("known")] == ["Ann", "Ann", "ann", "\uff21nn."]
    assert [(finding.file, finding.kind) for finding in receipt.refused] == [("t.csv/row 6", "empty")]


def test_ambiguous_dates_are_not_guessed():
    delivery = Delivery.of_uploads([("t.csv", b"author,date,text\nAnn,01/02/2024,x\n")])
    assert delivery.files[0].date is None
    assert "'01/02/2024' could have the day or the month first" in delivery.remarks[0].message


def test_dates_order_an_authors_texts():
    table = b"author,date,text\nAnn,2024-05-01,late\nAnn,2023-01-01,early\n"
    with Case.open_or_create(None, "t") as case:
        add_delivery(case, Delivery.of_uploads([("t.csv", table)]), "known")
        assert [case.content(document).text for document in case.documents("known")] == ["early", "late"]

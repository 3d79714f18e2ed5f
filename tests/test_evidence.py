import io
import zipfile

import pytest

from stylotree.case.store import Case
from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import examine
from stylotree.evidence.overlap import duplicate_groups
from stylotree.evidence.sources import Delivery
from stylotree.workflow.evidence import add_delivery

PROSE = (
    "“I can’t pay £40 for a plot,” said the café’s owner — and she meant it. The committee listened politely, "
    "then moved on to the question of the hedge, which had been waiting since the spring."
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(encoding):
    assert examine(Submission("a.txt", PROSE.encode(encoding), "disputed")).text == PROSE


def test_an_accent_far_into_a_file_is_read():
    text = "plain words " * 30_000 + "café"
    assert examine(Submission("a.txt", text.encode(), "known", "A")).text == text


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n ... \n", "empty"),
        ("a.txt", b"word " * 19, "too-short"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "unreadable"),
        ("a.docx", zipped({"word/document.xml": PROSE}), "unreadable"),
        ("a.rtf", rb"{\rtf1 " + b"word " * 30 + b"}", "unreadable"),
    ],
)
def test_unusable_disputed_files_are_refused(name, data, kind):
    with pytest.raises(Refusal) as refusal:
        examine(Submission(name, data, "disputed"))
    assert refusal.value.kind == kind


def test_twenty_words_are_enough():
    assert examine(Submission("a.txt", b"word " * 20, "disputed")).words == 20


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
    found = Delivery.of_uploads(uploads).by_author_folder()
    assert [(file.author, file.name, file.data) for file in found] == [
        ("Ann", "Ann/1.txt", b"x"),
        ("Bo", "Bo/2.txt", b"y"),
    ]


def test_bad_files_are_named_and_the_rest_goes_on():
    uploads = [("A/good.txt", PROSE.encode()), ("A/empty.txt", b""), ("B.zip", b"junk"), ("loose.txt", b"words")]
    with Case.create(None, "t") as case:
        receipt = add_delivery(case, Delivery.of_uploads(uploads), "known")
        assert [document.name for document in case.documents("known")] == ["A/good.txt"]
        assert {finding.file: finding.kind for finding in case.refusals()} == {
            "A/empty.txt": "empty",
            "B.zip": "unreadable",
            "loose.txt": "no-author",
        }
    assert all(finding.file in finding.message for finding in receipt.refused)


def test_a_repeated_upload_is_skipped_and_a_namesake_is_kept():
    with Case.create(None, "t") as case:
        receipts = [
            add_delivery(case, Delivery.of_text("a.txt", text), "disputed") for text in (PROSE, PROSE, PROSE + " No.")
        ]
        assert [(receipt.added, receipt.already_there) for receipt in receipts] == [(1, 0), (0, 1), (1, 0)]


def test_near_duplicates_share_a_group():
    def story(letter):
        return " ".join(f"{letter}{number}" for number in range(100))

    texts = [story("a"), story("b"), story("a")[:200] + " " + story("c"), "too short", story("b").upper()]
    assert duplicate_groups(texts).tolist() == [0, 1, 0, 2, 1]

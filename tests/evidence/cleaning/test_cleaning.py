import pytest

from builders import filler
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content, Exclusion
from stylotree.workflow.example import EXAMPLE_FOLDER

OWN = "I cut the hedge on Monday.\nIt took all day."
DISCLAIMER = (
    "This email and any attachments are confidential and\nintended solely for the addressee.\n\n"
    "If you have received it in error, please delete it."
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (f"From: Ann\nTo: Bo,\n  Cy\nSubject: hedge\n\n{OWN}", {"mail headers"}),
        (f"{OWN}\n\n-----Original Message-----\nFrom: Bo\n\nPlease cut it.", {"quoted reply"}),
        (f"{OWN}\n\nFrom: Bo\nSent: Monday\nTo: Ann\n\nPlease cut it.", {"quoted reply"}),
        (f"On 3 May 2021, Bo <bo@example.org>\nwrote:\n> Please\n> cut it.\n\n{OWN}", {"quoted reply"}),
        (OWN.replace("\n", "\n> Was it hard?\n"), {"quoted reply"}),
        (f"{OWN}\n-- \nAnn Plot, who has kept the society's books for years.", {"signature"}),
        (f"{OWN}\n\nKind regards,\nAnn Plot\nTreasurer\n\nSent from my phone", {"signature"}),
        (f"{OWN}\n\nAnn Plot\nTel 555 0100\n", {"signature"}),
        (f"{OWN}\n\nThanks,\nAnn\n\n{DISCLAIMER}\n\n> Please cut it.", {"signature", "disclaimer", "quoted reply"}),
        (
            f"A licence.\n*** START OF THE PROJECT GUTENBERG EBOOK HEDGES ***\n{OWN}\n"
            "*** END OF THE PROJECT GUTENBERG EBOOK HEDGES ***\nMore licence.",
            {"Project Gutenberg's text"},
        ),
    ],
)
def test_other_peoples_words_are_left_out(text, reasons, line_end):
    content = cleaned(Content(text.replace("\n", line_end)))
    assert content.canonical == OWN.replace("\n", " ")
    assert {exclusion.reason for exclusion in content.exclusions} == reasons


@pytest.mark.parametrize(
    "text",
    [
        "Thanks,\nbut I will not be coming to the meeting. It is too far.",
        "He tried his\nbest\nand failed",
        "On 3 May 1821 the old man wrote:\nNothing will grow here.",
        "This message is confidential, so tell nobody what I did.",
        "To: whoever finds this.\nI was here.",
        "The gate was shut.\n\nRing me on 555 0100 if you want the key.\nOr do not.",
        filler(1, 400),
        f"The first scene.\n--\n{filler(2, 120)}",
        *(path.read_text() for path in sorted(EXAMPLE_FOLDER.glob("known/*/1*"))),
    ],
)
def test_an_authors_own_words_stay(text):
    assert cleaned(Content(text)).exclusions == ()


def test_overlapping_exclusions_keep_every_position():
    content = Content("one two three four", (Exclusion(4, 10, "signature"), Exclusion(8, 13, "disclaimer")))
    assert content.canonical == "one four"
    assert content.kept.index("four") == content.text.index("four")

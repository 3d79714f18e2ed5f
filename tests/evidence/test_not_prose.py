"""A conversation or data in an unknown form never passes in silence for one person's prose."""

import pytest

from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import examine

TURNS = [("Nerys", "is the shed locked?"), ("Tobiah", "yes, since noon."), ("Nerys", "who has the key?")] * 2


def laid_out(layout):
    return "".join(layout.format(name=name, text=text, n=n) for n, (name, text) in enumerate(TURNS))


def read(text, name="a.txt"):
    return examine(Submission(name, text.encode(), "disputed")).document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (laid_out("{n}|{name}|{text}\n"), "is laid out as a table"),
        (laid_out("2024-03-14\t{name}\t{text}\n"), "is laid out as a table"),
        (laid_out('<message from="{name}">{text}</message>\n'), "holds data or markup"),
        (laid_out("{{'by': '{name}', 'said': '{text}'}}\n"), "holds data or markup"),
        (laid_out("BEGIN:VMSG\nFROM:{name}\nBODY:{text}\n"), "holds data or markup"),
        (laid_out("00:00:0{n}.000 --> 00:00:0{n}.900\n{text}\n\n"), "holds subtitles"),
        ("Exhibit\n" * 8 + laid_out("[14/03/2024, 19:03] {name}: {text}\n"), "holds a chat between Nerys and Tobiah"),
        ("Exhibit\n" * 8 + laid_out("{name}\n7:0{n} PM\n{text}\n\n"), "holds a chat between Nerys and Tobiah"),
        (laid_out("{name} <{name}@example.org> Thu, Mar 14, 2024 at 7:03 PM\n{text}\n"), "holds a thread of mail"),
    ],
)
def test_what_is_clearly_not_prose_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=f"^it {cause}"):
        read(text)


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {text}\n",
        "<{name}> {text}\n",
        "{name}\n{text}\n\n",
        "{name} said:\n{text}\n\n",
        "{name}\t{text}\n",
        "19:0{n} {name} {text}\n",
        "[00:00:0{n}] {name}: {text}\n",
    ],
)
def test_turns_that_could_be_a_plays_stay_with_a_finding(layout):
    assert read(laid_out(layout)).unread.startswith("has passages under the labels Nerys and Tobiah, as a conversation")


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann,\n\nWe meet at 7:30, not at 8:15.\nNote: bring the key.\n\nYours\nBen\n",
        "<p>The shed is locked.</p>\n<p>Ben has the key.</p>\n<p>He is away.</p>\n",
        "1\t10:02\tThe shed is locked.\n2\t10:03\tBen has the key.\n3\t10:04\tHe is away.\n",
        "Monday\nIt rained.\nTuesday\nIt did not.\nWednesday\nIt snowed.\n",
        "One, two, three went out.\nFour, five, six came back.\nSeven, eight, nine stayed.\n",
    ],
)
def test_prose_passes(text):
    assert read(text).unread is None

import random
import textwrap

import pytest

from builders import filler
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content

LINES = ["I cut the hedge.", "Was it hard?", "it took all day", "Then 3 birds came.", "We left."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(
    "marker",
    [
        *("{n}. ", "{n}) ", "[{n}] ", "({n}) ", "{n} ", "{n:03}\t", "  {n} | ", "#{n} ", "{n}: ", "1. ", "{tens} "),
        *("{letter}) ", "({roman}) ", "2.{n} ", "Line {n}: ", "Q{n}. ", "MSG-{tens}-A "),
        *("• ", "- ", "* ", "— ", "| ", "// ", "&bull; ", "- [ ] "),
        *("[10:0{n}] ", "2021-05-0{n} 10:02:11 ", "[3/5/21, 9:0{n} PM] Ann Plot: ", "10:0{n} <ann> ", "Ann: "),
        "{n}. [10:0{n}] Ann: ",
    ],
)
def test_markers_go_and_words_stay(marker, line_end):
    numerals = ["i", "ii", "iii", "iv", "v"]
    marked = [
        marker.format(n=n + 1, tens=10 * n + 10, letter="abcde"[n], roman=numerals[n]) + line
        for n, line in enumerate(LINES)
    ]
    content = cleaned(Content(line_end.join(marked)))
    assert content.canonical == " ".join(LINES)
    assert [found.reason for found in content.exclusions] == ["line marker"] * 5


def test_a_short_list_within_prose_loses_its_markers():
    text = f"{filler(1)}\nBring:\n1) a spade\n2) a rake\n{filler(2)}\nLeave:\n- the dog\n- the cat\n{filler(3)}"
    expected = f"{filler(1)} Bring: a spade a rake {filler(2)} Leave: the dog the cat {filler(3)}"
    assert cleaned(Content(text)).canonical == expected


@pytest.mark.parametrize(
    "text",
    [
        "The gate had stood open since the long wet spring of\n1987. Nobody minded.\n12 sheep got out.\nWe ran.",
        "It was a long way to the gate at the foot of the lane\n- too far, said some.\nWe went.",
        "Il entra.\n- Qui est là ?\n- Moi.\nElle rit.\n- Entre !\nIl sortit.",
        "A. Plot came.\nI went.\nA dog barked.\nI ran.",
        "Note: it rained.\nWe left.\n10:30 was too late.\nSo be it.",
        '"Go."\n"No."\n"Go!"\n"Why?"',
        "One scene.\n* * *\nAnother.\n* * *\nA third.\nThe end.",
    ],
)
def test_a_writers_own_openings_stay(text):
    assert cleaned(Content(text)).exclusions == ()


@pytest.mark.parametrize("seed", range(10))
def test_numbering_every_line_changes_nothing(seed):
    draw = random.Random(seed)
    text = f"{textwrap.fill(filler(seed), draw.randint(30, 70))}\n\n> Was it hard?\nNo.\n\nKind regards,\nAnn"
    numbered = "\n".join(f"{n} {line}" for n, line in enumerate(text.split("\n"), draw.randint(1, 900)))
    assert cleaned(Content(numbered)).canonical == cleaned(Content(text)).canonical == f"{filler(seed)} No."

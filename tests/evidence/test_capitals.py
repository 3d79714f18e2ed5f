import sys

import pytest

from stylotree.evidence.capitals import is_in_capitals, lowered
from stylotree.parsing.parsers import ParserChoice


@pytest.mark.parametrize("text", ["WE LEFT at 10.", "ΦΥΓΑΜΕ", "МЫ УШЛИ"])
def test_a_text_in_capitals(text):
    assert is_in_capitals(text)


@pytest.mark.parametrize("text", ["", "10 + 2", "We LEFT at ten.", "We Left At Ten", "我们昨天晚上看了NBA", "שלום"])
def test_a_text_not_in_capitals(text):
    assert not is_in_capitals(text)


def test_lowering_moves_no_position():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    assert len(lowered(every)) == len(every)
    assert lowered("İZMİR, ÉTÉ") == "izmir, été"


@pytest.mark.parametrize("parser", ["spacy", "none"])
def test_capitals_are_parsed_as_lower_case_and_kept(parser):
    text = " ".join(f"the gardener didn't plant {n} small trees." for n in range(250))
    lower, upper = ParserChoice(parser).load().parse([text, text.upper()])
    assert upper.text == text.upper()
    assert [upper.labels[n] for n in upper.word] == [lower.labels[n].upper() for n in lower.word]
    assert [upper.labels[n] for n in upper.pos] == [lower.labels[n] for n in lower.pos]
    assert upper.is_word().tolist() == lower.is_word().tolist()
    assert upper.head.tolist() == lower.head.tolist()

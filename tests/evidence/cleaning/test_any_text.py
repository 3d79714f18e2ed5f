"""What must hold of cleaning and folding whatever the text."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylotree.evidence.canonical import WORD, fold, source_end, source_offsets
from stylotree.evidence.checks.pair_screening import screened_pair
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content, Exclusion

PIECES = [
    *"\n\r\t \xa0\u00ad\u200b-–—>\"“”'.,:",
    *["\n\n", "\r\n", "hedge", "boat", "Ann", "ﬁre", "œuf", "e\u0301", "ἀλλ᾽", "&amp;", "&eacute;", "<br>", "<i>"],
    *["\n1. ", "\n2. ", "\n• ", "\n> ", "\n-- \n", "\nRegards,\n", "\nFrom: Bo\n", "Sent: Monday\n", "To: Ann\n"],
    *["[cid:a.png]", "<https://example.org>", "[EXTERNAL]", "\nSent from my phone", "Bo wrote:\n", "555 0100"],
    "\nPlease consider the environment before printing.\n",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
AS_MAIL = (Exclusion(0, 0, "mail headers"),)


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(TEXTS, st.sampled_from([(), AS_MAIL]))
def test_offsets_survive_cleaning_and_folding(text, headers):
    content = cleaned(Content(text, headers))
    assert all(0 <= found.start <= found.end <= len(text) for found in content.exclusions)
    assert len(content.kept) == len(text)
    offsets = source_offsets(content.kept).tolist()
    assert len(offsets) == len(content.canonical) + 1
    assert offsets == sorted(offsets)
    for word in WORD.finditer(content.canonical):
        start, last = offsets[word.start()], offsets[word.end() - 1]
        assert not any(found.start <= place < found.end for found in content.exclusions for place in (start, last))
        # One character may fold to several words, as "½" does.
        assert letters(word[0]) in letters(fold(content.kept[start : source_end(content.kept, last)]))


def test_a_long_rule_is_cut_short_before_a_tokenizer_sees_it():
    assert fold(f"one {'=' * 80_000} two {'=*' * 50}") == f"one {'=' * 100} two {'=*' * 50}"


@pytest.mark.parametrize(
    "unit",
    [
        *'= \n-_*>"',
        "&amp;",
        "<a b=c ",
        "a-\n",
        ":\n",
        "> a\n",
        "From: a\n",
        "On 1 wrote:\n",
        "[cid:",
        "1. a\n",
        '"a?" ',
        "1 2 3\n",
        "a=1 ",
        "(abc) ",
    ],
)
def test_no_rule_takes_the_square_of_a_texts_length(unit):
    """Each takes a second or so. A rule that took the square would hang the suite for minutes."""
    content = cleaned(Content(f"First line.\n{unit * (200_000 // len(unit))}\nLast line.", AS_MAIL))
    assert screened_pair([content], Content("Another text.")).known[0].canonical.startswith("First line.")

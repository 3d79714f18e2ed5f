import html
import random
import textwrap

import pytest

from stylotree.evidence.canonical import fold, source_offsets

PLAIN = """"It's a fine, well-known office," she said -- and left... The 1990-95 staff didn't--at first--mind."""
CANONICAL = """"It's a fine, well-known office," she said - and left... The 1990-95 staff didn't - at first - mind."""


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {'"It': "“It", ',"': ",”", "'": "’"},
        {'"It': "``It", ',"': ",''"},
        {"--": "—"},
        {"--": "–"},
        {" -- ": " - ", "--": " – "},
        {"0-9": "0–9", "l-k": "l‑k"},
        {"ffi": "ﬃ", "fi": "ﬁ", "ff": "ﬀ"},
        {"...": "…"},
        {"...": ". . ."},
        {" ": "\u00a0"},
        {" ": " \t\r\n\r\n"},
        {"office": "of\u00ad\nfice", "she": "\ufeffs\u200bhe"},
    ],
)
def test_typography_folds_away(changes):
    text = PLAIN
    for old, new in changes.items():
        text = text.replace(old, new)
    assert fold(text) == CANONICAL


@pytest.mark.parametrize("width", range(12, 60))
def test_any_wrapping_folds_away(width):
    assert fold(textwrap.fill(PLAIN, width, break_long_words=False)) == CANONICAL


def test_case_accents_and_punctuation_stay():
    assert fold("Cafe\u0301; I SAID: naïve?!") == "Café; I SAID: naïve?!"


@pytest.mark.parametrize("seed", range(40))
def test_offsets_lead_back_to_the_source(seed):
    pieces = ["a", "b", "7", " ", "\n", "-", "—", "–", "“", "'", "ﬁ", "…", ".", "\u00ad", "\r\n", "é"]
    text = "".join(random.Random(seed).choices(pieces, k=80))
    canonical, offsets = fold(text), source_offsets(text).tolist()
    assert len(offsets) == len(canonical) + 1
    assert offsets == sorted(offsets)
    assert all(text[offsets[n]] == character for n, character in enumerate(canonical) if character in "ab7é")


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("Tom &amp; Jo&#39;s &quot;caf&eacute;&quot;&nbsp;&mdash; it&#x2019;s", "Tom & Jo's \"café\" - it's"),
        ("&amp;amp;quot;so&amp;#34; &amp;amp; A&NBSP;&EACUTE;", '"so" & A É'),
        ('one<br>two<BR />three&lt;p&gt;f<i>ou</i>r <a href="x.html">five</a>', "one two three four five"),
        *((text, text) for text in ["R&D; &copy 2020 ?a=1&not=2 &notaname;", "<ann@example.org> <grin> a <b and c> d"]),
    ],
)
def test_entities_and_tags_fold_away(text, canonical):
    assert fold(text) == canonical


@pytest.mark.parametrize("seed", range(40))
def test_escaping_changes_nothing_and_offsets_still_lead_back(seed):
    draw = random.Random(seed)
    text = "".join(draw.choices(["z", "7", " ", "\n", "-", "—", '"', "'", "&", "<", "é", "\u00a0", "…"], k=80))
    escaped = html.escape(text).encode("ascii", "xmlcharrefreplace").decode()
    escaped = html.escape(escaped) if seed % 2 else escaped
    offsets = source_offsets(escaped).tolist()
    assert fold(escaped) == fold(text)
    assert (len(offsets), offsets) == (len(fold(text)) + 1, sorted(offsets))
    sources = {"z": "z", "é": "&", "<": "&"}
    assert all(escaped[offsets[n]] == sources[one] for n, one in enumerate(fold(text)) if one in sources)

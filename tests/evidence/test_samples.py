"""Small files that were once misread, each of another kind, and their right readings.

text: the words kept, exactly. authors: who must hold which words. keeps, drops: words that must stay or go.
or_finding: a finding that names the cause will do instead. must_have_finding: it has to.
"""

import json
from pathlib import Path

import pytest

from stylotree.workflow.inspection import inspect

FOLDER = Path(__file__).parents[1] / "data/intake"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_rightly(name):
    seen, wanted = inspect([FOLDER / name]), EXPECTED[name]
    try:
        assert not wanted.get("must_have_finding")
        check(seen.documents, wanted)
    except AssertionError:
        is_noted = any(finding.kind not in ("little-text", "unequal") for finding in seen.findings)
        if not (is_noted and (wanted.get("or_finding") or wanted.get("must_have_finding"))):
            raise


def check(documents, wanted):
    text = " ".join(" ".join(document.text for document in documents).split())
    assert documents
    assert text == wanted.get("text", text)
    assert len(documents) == wanted.get("documents", len(documents))
    assert wanted.get("least_words", 0) <= len(text.split()) <= wanted.get("most_words", 10**9)
    assert [words for words in wanted.get("keeps", []) if words not in text] == []
    assert [words for words in wanted.get("drops", []) if words in text] == []
    dates = [document.date for document in documents]
    assert dates == wanted.get("dates", dates)
    for author, words in wanted.get("authors", {}).items():
        holders = {document.author or "" for document in documents if words in document.text}
        assert holders
        assert [holder for holder in holders if author.lower() not in holder.lower()] == []

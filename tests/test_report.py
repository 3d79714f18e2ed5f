import hashlib

import pypdfium2

from stylotree import attribute

HOSTILE = "#strong[x] *b* $y$ <i> @r"


def pdf_text(source):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(source)).split())


def test_the_report_holds_the_case_with_users_text_as_text(evidence, tmp_path):
    (evidence / "known/Marjorie").rename(evidence / "known" / HOSTILE)
    (evidence / "disputed/#panic().txt").touch()
    attribution = attribute(evidence / "known", evidence / "disputed", report=tmp_path / "r.pdf")
    text = pdf_text(tmp_path / "r.pdf")
    assert f"Attributed to {HOSTILE}" in text
    assert "#panic().txt was refused" in text
    assert attribution.validation.summary in text
    assert f"{attribution.results[0].ranking[0].score:+.3f}" in text
    assert "Arrows run from a word" in text
    assert "Limits" in text
    for path in evidence.glob("known/*/*"):
        assert hashlib.sha256(path.read_bytes()).hexdigest() in text

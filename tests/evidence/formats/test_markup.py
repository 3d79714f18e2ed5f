import pytest

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import format_of
from stylotree.evidence.formats.markup import html_text
from stylotree.evidence.intake import canonical_text

ARCHIVE = (
    'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\nThis is a web page.\r\n--b\r\n'
    "Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p class=3Da>We le=\r\nft.</p>\r\n"
    "--b\r\nContent-Type: text/html\r\n\r\n<p>Running head</p>\r\n--b--\r\n"
)


@pytest.mark.parametrize(
    "page",
    [
        "<span>W</span><b>e</b><span> le</span><!-- no -->ft.",
        "<section>We</section><dl><dd>left.</dd></dl>",
        "<style>.b {display: block}</style><span class=b>We</span>left.",
        "We <span hidden>no</span><del>no</del><i style='DISPLAY: None'>no</i>left.",
        "<style><!-- p > .a, #b {display: none} --></style><p>We <i class=a>no</i><i id=b>no</i>left.",
        "<style>i {display: none} i.a {display: inline} @media print {p {display: none}}</style><p>We <i class=a>left.",
        "<div style='visibility: hidden'>no <b style='visibility: visible'>We</b></div> left.",
        "<div style='font-size: 0'>no <span style='font-size: 14px'>We left.</span></div>",
        "<div style='max-height: 0; overflow: hidden'>no</div><i style='left: -9999px'>no</i>We left.",
        "We<font color=white>no</font><span style='color: #fff; background: navy'>left.</span>",
        "<style>body {display: none}</style><body>We left.",
        "<body>We</body></html> left.",
        "<font>" * 1500 + "We left.",
        "<p><span style='mso-list: Ignore'>o </span>We left.<a href='#_ftn1'>[1]</a>"
        "<span style='font-family: Wingdings'>J</span></p><div style='mso-element: comment-list'>No.</div>",
        "<p>We left.<sup><a href='#cmnt1'>[a]</a></sup></p><div><p><a href='#cmnt_ref1'>[a]</a>No.</p><p>No.</p></div>",
        "<p><!--[if gte vml 1]><v:shape><v:textbox><div>left.</div></v:textbox></v:shape><![endif]-->"
        "<![if !vml]><img alt='Text Box'><![endif]>We</p>",
    ],
    ids=lambda page: page[:50],
)
def test_a_page_reads_as_it_shows(page):
    assert canonical_text("a.html", page.encode()) == "We left."


def test_lines_and_paragraphs_keep_their_breaks():
    page = "<p>a<br>b</p><div>c<br></div><div><br></div><div>d</div><pre>e\nf</pre><blockquote>g<p>h</p></blockquote>"
    assert html_text(page, is_mail=True) == "a\nb\n\nc\n\nd\ne\nf\n> g h"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("---\r\ntitle: No\r\ntags:\r\n  - no\r\n---\r\nWe left.", "We left."),
        ('+++\ntitle = "No"\n[extra]\n+++\nWe left.', "We left."),
        ("---\nWe left.\n\n---\nAt once.", "We left. At once."),
        ("We left.[^a] <!-- no -->\n\n[^a]: No.\n\n<div hidden>No.</div>", "We left."),
        ("We left the `gate` open.\n\n```python\nno()\n```", "We left the gate open."),
        ("We <em>left</em> <grin> the <style> out.", "We left <grin> the <style> out."),
        ("# We {#top}\n\n{% include a.html %}\n- [x] [[Page|left]] %%no%%![no](a.png)", "We left"),
    ],
)
def test_markdown(source, text):
    assert canonical_text("a.md", source.encode()) == text


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.doc", ARCHIVE.encode()),
        ("a.doc", f"Message-ID: <1@wiki>\r\nSubject: Exported\r\n{ARCHIVE}".encode()),
        ("a.mhtml", f"From: <Saved by Blink>\r\n{ARCHIVE}".encode()),
        ("a.doc", "<html><title>No</title><p>We left.".encode("utf-16")),
        ("a.doc", b"<style>p {}</style><p>We left."),
        ("a.txt", b"<?xml version='1.0'?>\n<!-- saved -->\n<!DOCTYPE html><title>No</title>We left."),
        ("a.txt", b"\xef\xbb\xbf\n{\\rtf1 We left.}"),
    ],
)
def test_markup_under_another_name(name, data):
    assert canonical_text(name, data) == "We left."


@pytest.mark.parametrize(("data", "kind"), [(b"<?xml version='1.0'?><w:a/>", "XML"), (b"\\documentclass{a}", "LaTeX")])
def test_markup_that_is_not_read_is_refused_under_any_name(data, kind):
    with pytest.raises(Refusal, match=f"does not read {kind} files"):
        format_of("a.doc", data)


def test_mail_is_known_by_its_content():
    assert format_of("a.txt", f"From: ann@example.org\r\nMessage-ID: <1@a>\r\n{ARCHIVE}".encode()) == "eml"
    assert format_of("a.msg", b"We left.") == format_of("a.message", b"We left.") == "txt"

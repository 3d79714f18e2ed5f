import pytest

from builders import zipped
from stylotree.evidence.document import Refusal
from stylotree.evidence.formats import extract, format_of

WORD = 'xmlns="urn:w" xmlns:w="urn:w"'
OPEN_DOCUMENT = " ".join(
    f'xmlns{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in (("", "text"), (":o", "office"), (":s", "style"), (":d", "drawing"))
)


def run(text, formatting=""):
    return f"<r><rPr>{formatting}</rPr><t>{text}</t></r>"


def field(code, result):
    begin, separate, end = (f'<r><fldChar w:fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>{code}</instrText></r>{separate}{result}{end}"


def docx(body, embedded=""):
    styles = """<style w:styleId="Secret"><rPr><vanish/></rPr></style>
        <style w:styleId="Heir"><basedOn w:val="Secret"/></style>
        <style w:styleId="a3"><name w:val="Quote"/></style>"""
    parts = '<R Id="s" Type="x/styles" Target="styles.xml"/><R Id="e" Type="x/aFChunk" Target="/word/chunk.html"/>'
    return zipped(
        {
            "_rels/.rels": '<Rs><R Id="d" Type="x/officeDocument" Target="word/document2.xml"/></Rs>',
            "word/_rels/document2.xml.rels": f"<Rs>{parts}</Rs>",
            "word/document2.xml": f"<document {WORD}><body>{body}</body></document>",
            "word/styles.xml": f"<styles {WORD}>{styles}</styles>",
            "word/chunk.html": embedded,
        }
    )


def odt(body):
    styles = """<s:style s:family="text" s:name="Secret"><s:text-properties display="none"/></s:style>
        <s:style s:family="text" s:name="Heir" s:parent-style-name="Secret"/>
        <s:style s:family="text" s:name="White"><s:text-properties color="#FFFFFF"/></s:style>"""
    content = f"<o:automatic-styles>{styles}</o:automatic-styles><o:body><o:text>{body}</o:text></o:body>"
    return zipped({"content.xml": f"<o:document-content {OPEN_DOCUMENT}>{content}</o:document-content>"})


def rtf(body):
    tables = (
        r"{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Times;}{\f2\fcharset2 Wingdings;}{\f3\fcharset128 Mincho;}}"
        r"{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}{\stylesheet{\s1 Quote;}{\*\cs2\v Secret;}}"
    )
    return rf"{{\rtf1\ansi\deff0{tables}{body}}}".encode("latin-1")


def read(file_format, data):
    return " ".join(extract(file_format, data).text.split())


BOX = f"<txbxContent><p>{run('Box.')}</p></txbxContent>"
WHITE = '<color w:val="FFFFFF"/>'


@pytest.mark.parametrize(
    ("middle", "shown"),
    [
        (run("no", "<vanish/>"), ""),
        (run("no", '<rStyle w:val="Heir"/>'), ""),
        (run("yes", '<rStyle w:val="Heir"/><vanish w:val="0"/>'), "yes"),
        (run("yes", "<rPrChange><rPr><vanish/></rPr></rPrChange><webHidden/>"), "yes"),
        (run("no", WHITE), " "),
        (run("yes", WHITE + '<shd w:fill="000080"/>'), "yes"),
        (run("no", '<sz w:val="2"/>'), " "),
        (f"<moveFrom>{run('no')}</moveFrom><moveTo>{run('yes')}</moveTo>", "yes"),
        ("<ins><del><r><delText>no</delText><tab/></r></del></ins>", ""),
        ("<r><noBreakHyphen/></r>", "-"),
        ('<r><sym w:font="Wingdings" w:char="F04A"/></r>' + run("J", '<rFonts w:ascii="Wingdings"/>'), ""),
        ("<r><AlternateContent><Choice><symEx/></Choice><Fallback><t>😀</t></Fallback></AlternateContent></r>", "😀"),
        (field("IF", run("yes")).replace("</instrText></r>", "</instrText></r>" + field("REF", run("no"))), "yes"),
        (field(r" TOC \o", field("PAGEREF", run("no"))), ""),
        ('<r><fldChar w:fldCharType="begin"/></r>', ""),
        (f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{run('no')}</sdtContent></sdt>", ""),
        (f"<sdt><sdtPr/><sdtContent>{run('yes')}</sdtContent></sdt>", "yes"),
        ('<r><footnoteReference w:customMarkFollows="1"/><t>*</t></r>', ""),
        (f"<oMath>{run('x')}</oMath><r><ruby><rt>{run('no')}</rt><rubyBase>{run('yes')}</rubyBase></ruby></r>", "yes"),
    ],
)
def test_inside_a_word_paragraph(middle, shown):
    assert read("docx", docx(f"<p>{run('We [')}{middle}{run('] left.')}</p>")) == f"We [{shown}] left."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f'<p><pPr><pStyle w:val="Heir"/></pPr>{run("No.")}</p><p>{run("Yes.")}</p>', "Yes."),
        (f"<p><pPr><rPr><del/></rPr></pPr>{run('wal')}</p><p>{run('ked')}</p>", "walked"),
        (f'<p><pPr><framePr w:dropCap="drop"/></pPr>{run("W")}</p><p>{run("e left.")}</p>', "We left."),
        (
            f"<p>{run('We ')}<r><AlternateContent><Choice>{BOX}</Choice><Fallback>{BOX}</Fallback></AlternateContent>"
            f"</r>{run('left.')}</p>",
            "We left. Box.",
        ),
        (
            f"<tbl><tr><trPr><del/></trPr><tc><p>{run('No')}</p></tc></tr><tr><tc><p>{run('One', WHITE)}</p>"
            f"<tbl><tr><tc><p>{run('two')}</p></tc></tr></tbl></tc></tr></tbl>",
            "One two",
        ),
        ('<altChunk w:id="e"/>', "From the web."),
    ],
)
def test_word_paragraphs(body, text):
    assert read("docx", docx(body, "<p>From the web.</p>")) == text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<p>We <span style-name="Heir">no </span>wal<span>ked</span><s/>off.</p>', "We walked off."),
        ('<p>We<span style-name="White">x</span>left.</p>', "We left."),
        ('<section display="none"><p>No.</p></section><p>Yes.</p>', "Yes."),
        (
            '<p><hidden-paragraph is-hidden="true"/>No.</p><p>Yes<hidden-text is-hidden="true">no</hidden-text></p>',
            "Yes",
        ),
        ("<p>We <d:frame><d:text-box><p>Box.</p></d:text-box></d:frame>left.</p>", "We left. Box."),
        ("<d:frame><d:text-box><p>Box.</p></d:text-box></d:frame><p>We left.</p>", "We left. Box."),
        ("<p>We<o:annotation><p>No.</p></o:annotation> left.<placeholder>Name</placeholder></p>", "We left."),
        (
            '<tracked-changes><changed-region id="c"><deletion><p>No.</p></deletion></changed-region></tracked-changes>'
            '<p>We <change-start change-id="c"/>no <change-end change-id="c"/>left.</p>',
            "We left.",
        ),
    ],
)
def test_open_document(body, text):
    assert read("odt", odt(body)) == text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"We {\deleted no {\b no }}\deleted no \plain {\mvf no }left.", "We left."),
        (r"We \v no \v0 {\cs2 no }all left.", "We all left."),
        (r"We {\cf1 no }{\cf1\highlight2 all} left.", "We all left."),
        (r"wal{\deleted\par}ked", "walked"),
        (r'{\field{\*\fldinst{HYPERLINK "#a"}}{\fldrslt{We}}} {\field{\*\fldinst TOC}{\fldrslt no}}left.', "We left."),
        (
            r"We {\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Box.}}{\shprslt{\*\do{\dptxbxtext Box.}}}}left.\par",
            "We left. Box.",
        ),
        (r"{\listtext 1.\tab}We\chftn{\footnote No.}{\*\annotation No.} left.{\f2 J}", "We left."),
        (r"{\f1 \'e4\'e0} {\f3 \'83e} \uc2\u1103\'3f\'3f \{a\\b\}", r"да テ я {a\b}"),
        (r"One\nestcell two\cell\row{\pict\bin2 }}} three", "One two three"),
        ("One\\\ntwo{{\\NeXTGraphic a.png \\width1}¬}", "One two"),
    ],
)
def test_rich_text(body, text):
    assert read("rtf", rtf(body)) == text


@pytest.mark.parametrize(
    ("file_format", "data"),
    [
        ("docx", docx(f'<p>{run("She wrote:")}</p><p><pPr><pStyle w:val="a3"/></pPr>{run("Go.")}</p>')),
        ("odt", odt('<p>She wrote:</p><p style-name="Quotations">Go.</p>')),
        ("rtf", rtf(r"She wrote:\par\s1 Go.\par")),
    ],
)
def test_a_quotation_style(file_format, data):
    extracted = extract(file_format, data)
    assert [(extracted.text[e.start : e.end], e.reason) for e in extracted.exclusions] == [("Go.", "block quotation")]


@pytest.mark.parametrize(
    ("file_format", "save", "scan"),
    [
        (
            "docx",
            lambda text, scan: docx(f"<p>{run(text)}{scan}</p>"),
            '<inline><extent cx="5700000" cy="8000000"/><graphic><graphicData><pic/></graphicData></graphic></inline>',
        ),
        (
            "odt",
            lambda text, scan: odt(f"<p>{text}{scan}</p>"),
            '<d:frame width="16cm" height="9in"><d:image/></d:frame>',
        ),
        ("rtf", lambda text, scan: rtf(text + scan), r"{\*\shppict{\pict\picwgoal9000\pichgoal12000 00}}"),
    ],
)
def test_a_pasted_scan(file_format, save, scan):
    assert extract(file_format, save("See below.", scan)).unread.startswith("holds a picture large enough to be a scan")
    assert extract(file_format, save("See below.", "")).unread is None
    with pytest.raises(Refusal, match="only pictures"):
        extract(file_format, save("", scan))


def test_a_file_that_is_mostly_hidden_says_so():
    assert extract("rtf", rtf(r"We left{\v  at once}.")).unread is None
    assert extract("rtf", rtf(r"We{\v  left at once}.")).unread.startswith("has more hidden or deleted words (3) than")
    with pytest.raises(Refusal, match="all its words are hidden or deleted"):
        extract("rtf", rtf(r"\v We left."))


def test_a_word_file_under_an_old_name():
    assert format_of("a.doc", docx("")) == "docx"

import pytest
import typst

from stylotree.evidence.document import Refusal, Submission
from stylotree.evidence.intake import examine

LINES = ("We walked down to the com-", "mittee room at noon,", "and found it locked.", "Nobody had the key.")
PROSE = "We walked down to the committee room at noon, and found it locked. Nobody had the key."
SCAN = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "


def text(words, x=100, y=600, size=11, state="", turn="1 0 0 1"):
    return f"q {state} BT /F {size} Tf {turn} {x} {y} Tm ({words}) Tj ET Q "


def body(**options):
    return [text(line, y=600 - 14 * number, **options) for number, line in enumerate(LINES)]


BODY = "".join(body())


def pdf(*pages, form="", entries=""):
    font = "/Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >>"
    resources = f"/Resources <<{font} /ExtGState <</Faint <</ca 0.2>> >> /XObject <</Form 3 0 R>> >>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 595 842] {resources}>>",
        f"<</Subtype /Form /BBox [0 0 595 842] /Length {len(form)}>> stream\n{form}\nendstream",
    ]
    for page in pages:
        objects.append(f"<</Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R {entries}>>")
        objects.append(f"<</Length {len(page)}>> stream\n{page}\nendstream")
    numbered = "".join(f"{number} 0 obj {content} endobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.7\n{numbered}trailer <</Root 1 0 R>>\n%%EOF".encode("latin-1")


def read(data):
    """The text that counts, what can be put back, and the remark."""
    accepted = examine(Submission("a.pdf", data, "compared"))
    content = accepted.content
    return (
        content.canonical,
        [content.text[e.start : e.end].strip() for e in content.left_out],
        accepted.document.unread,
    )


@pytest.mark.parametrize(
    "stamp",
    [
        text("DRAFT", turn="0.7 0.7 -0.7 0.7"),
        text("DRAFT", y=300, size=60, state="0.8 g"),
        text("DRAFT", y=300, state="/Faint gs"),
        text("DRAFT", y=560, size=60, state="1 0 0 rg"),
        text("DRAFT", x=20, y=400, turn="0 1 -1 0"),
        f"/Artifact <</Subtype /Watermark>> BDC {text('DRAFT', y=300)} EMC ",
        "/Artifact <</Subtype /Watermark>> BDC /Form Do EMC ",
        "q 0.7 0.7 -0.7 0.7 300 0 cm /Form Do Q ",
    ],
)
def test_a_watermark(stamp):
    first, *rest = body()
    assert read(pdf(first + stamp + "".join(rest), form=text("DRAFT", y=300))) == (PROSE, ["DRAFT"], None)


def test_a_dark_watermark_is_known_by_recurring():
    stamp = text("DRAFT", y=300, size=40)
    assert read(pdf(BODY + stamp, text("We left.") + stamp)) == (f"{PROSE} We left.", ["DRAFT", "DRAFT"], None)


def test_titles_and_turned_pages_are_no_watermarks():
    title = text("Locked", y=700, size=40) + "0 0 0.5 rg 90 640 200 30 re f 0 g " + text("out.", y=650, state="1 g")
    assert read(pdf(title + BODY)) == (f"Locked out. {PROSE}", [], None)
    assert read(pdf(f"0 1 -1 0 800 -60 cm {BODY}", entries="/Rotate 90")) == (PROSE, [], None)


@pytest.mark.parametrize("x", [70, 400])
@pytest.mark.parametrize("order", ["first", "last", "before each", "after each"])
def test_line_numbers_wherever_they_are_stored(order, x):
    numbers = [text(number + 1, x=x, y=600 - 14 * number) for number in range(4)]
    parts = {
        "first": numbers + body(),
        "last": body() + numbers,
        "before each": [part for pair in zip(numbers, body(), strict=True) for part in pair],
        "after each": [part for pair in zip(body(), numbers, strict=True) for part in pair],
    }
    assert read(pdf("".join(parts[order]))) == (PROSE, ["1", "2", "3", "4"], None)


def test_pleading_paper_numbers_its_empty_lines_too():
    numbers = "".join(text(f"{number + 1}", x=70 - 6 * (number > 8), y=760 - 24 * number) for number in range(28))
    assert read(pdf(numbers + BODY, numbers + text("We left.")))[0] == f"{PROSE} We left."


def test_a_tables_figures_are_no_line_numbers_and_go_with_their_rows():
    rows = [("Plot 1", 40), ("Plot 2", 12), ("Plot 3", 75)]
    table = "".join(
        text(plot, y=600 - 14 * n) + text(rent, x=300, y=600 - 14 * n) for n, (plot, rent) in enumerate(rows)
    )
    prose, left_out, _ = read(pdf(BODY, table))
    assert (prose, " ".join(left_out).split()) == (PROSE, ["Plot", "1", "40", "Plot", "2", "12", "Plot", "3", "75"])


@pytest.mark.parametrize(
    "unseen",
    [
        text("No.", y=400, state="1 g"),
        text("No.", y=400, state="3 Tr"),
        text("No, not a word of it.", y=400, size=1),
        text("No.", y=-50),
        SCAN + "".join(body(state="3 Tr", x=104, size=10)),
    ],
)
def test_text_that_nobody_sees(unseen):
    assert read(pdf(unseen + BODY))[:2] == (PROSE, [])


def test_an_ocr_layer_is_read_with_a_warning():
    prose, _, unread = read(pdf(SCAN + "".join(body(state="3 Tr")) + text("Exhibit 4", y=20)))
    assert prose == PROSE
    assert unread.startswith("has invisible text over a picture on page 1, as OCR leaves it.")


def test_scanned_pages_are_named_and_blank_ones_are_not():
    stamped = SCAN + text("Exhibit 4", y=20)
    assert read(pdf(BODY, SCAN, stamped, "", SCAN))[2].startswith(
        "has pictures with little or no text on pages 2-3, 5,"
    )
    with pytest.raises(Refusal, match="only pictures of pages"):
        read(pdf(stamped, stamped))


def test_a_font_that_names_no_letters():
    prose, _, unread = read(pdf(BODY, text(r"\001\004\005\006\007\016\017\020\021 a")))
    assert prose == PROSE
    assert unread.startswith("has fonts on page 2 that do not say which letters they draw")


def test_a_filled_form_says_what_was_not_read():
    answer = "/Annots [<</Subtype /Widget /FT /Tx /V (My answer) /Rect [0 0 9 9]>>]"
    assert read(pdf(BODY, entries=answer))[2].startswith("has text in form fields or notes on page 1,")


def test_columns_and_footnotes():
    source = """#set page(columns: 2, height: 8cm)
        We walked down#footnote[No.] to the room at noon, and found it locked.#footnote[Not this.]
        #colbreak()
        Nobody had the key to its 9 m#super(typographic: false)[3]."""
    prose = "We walked down to the room at noon, and found it locked. Nobody had the key to its 9 m3."
    assert read(typst.compile(source.encode()))[0] == prose

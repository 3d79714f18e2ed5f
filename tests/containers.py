"""The same prose, saved as people's software saves it."""

import io
import json
import textwrap
from email.message import EmailMessage
from html import escape

import docx
import odfdo
import typst


def curly(text):
    return text.replace(' "', " “").replace('"', "”").replace("'", "’")


def as_txt(text):
    return "\r\n\r\n".join(textwrap.fill(part, 61) for part in curly(text).split("\n\n")).encode("cp1252")


def as_md(text):
    return text.replace(" the ", " *the* ", 2).replace(" and ", " [and](https://example.org) ", 1).encode()


def as_html(text):
    first, *rest = (escape(part) for part in text.split("\n\n"))
    body = f"<ul><li>{first}</li></ul>" + "".join(f"<p>{part}</p>" for part in rest)
    return f"<html><head><title>Title</title><style>p {{}}</style></head><body>{body}<script>x()</script>".encode()


def as_rtf(text):
    body = (
        "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in curly(text)).replace("\n\n", "\\par ").replace("\n", " ")
    )
    return (r"{\rtf1\ansi{\fonttbl{\f0 Times;}}{\header Running head}" + body + "}").encode()


def as_docx(text):
    document, buffer = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "Running head"
    for number, part in enumerate(curly(text).split("\n\n")):
        document.add_paragraph(part.replace("mittee", "\u00admittee"), "List Bullet" if number == 0 else None)
    document.save(buffer)
    return buffer.getvalue()


def as_odt(text):
    document, buffer = odfdo.Document("text"), io.BytesIO()
    document.body.clear()
    for number, part in enumerate(text.split("\n\n")):
        paragraph = odfdo.Header(1, part) if number == 0 else odfdo.Paragraph(part)
        paragraph.insert_note(note_id=f"n{number}", citation="1", body="An editor's note")
        document.body.append(paragraph)
    document.save(buffer)
    return buffer.getvalue()


def as_pdf(text, height="7cm"):
    """Narrow and justified, so that words break, with ligatures, a running head and page numbers."""
    source = f"""
        #set page(width: 7cm, height: {height}, margin: (x: 8mm, y: 12mm), header: [Allotment papers], numbering: "1")
        #set text(size: 9pt, hyphenate: true)
        #set par(justify: true)
        #for part in json(bytes(sys.inputs.parts)) {{ par(part) }}
    """
    parts = [" ".join(part.split()) for part in curly(text).split("\n\n")]
    return typst.compile(source.encode(), sys_inputs={"parts": json.dumps(parts)})


def as_eml(text):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "Ann <ann@example.org>", "bo@example.org", "Re: the hedge"
    message.set_content(
        f"{curly(text)}\n\n-- \nAnn Plot\n\nOn 3 May 2021 at 10:02, Bo <bo@example.org> wrote:\n> What of the hedge?\n",
        cte="quoted-printable",
    )
    message.add_attachment(b"not prose", "application", "octet-stream", filename="a.bin")
    return bytes(message)


SAVERS = {
    "txt": as_txt,
    "md": as_md,
    "html": as_html,
    "rtf": as_rtf,
    "docx": as_docx,
    "odt": as_odt,
    "pdf": as_pdf,
    "eml": as_eml,
}

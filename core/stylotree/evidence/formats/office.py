"""Word processors' files: the body text as it now reads, without notes, comments or deleted changes."""

import io
import re
import zipfile

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.plain import QUOTATION_END, QUOTATION_START, Extracted, with_quotations
from stylotree.evidence.limits import check_package

# What docx2python writes for links, pictures, note marks and list markers.
_DOCX_MARKS = re.compile(r'</?a(?: href="[^"]*")?>|----(?:Image alt text---->[^<]*<|\S+?----)|^\t*(?:--|\w{1,6}\))\t')
# Word's Quote, Intense Quote and Block Text, LibreOffice's Quotations, and their names in some other languages.
_QUOTATION_STYLE = re.compile(r"quot|block_?(?:20_)?text|zitat|^citation|^cita$|citaat|citazione", re.IGNORECASE)
_ODT_ASIDES = "//text:note | //office:annotation | //text:tracked-changes | //text:table-of-content | //svg:desc"


def read_docx(data: bytes, encoding: str | None) -> Extracted:
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    check_package(zipfile.ZipFile(io.BytesIO(data)))
    with docx2python(io.BytesIO(data), duplicate_merged_cells=False) as document:
        paragraphs = [
            _styled(_DOCX_MARKS.sub("", "".join(paragraph.run_strings)), paragraph.style)
            for paragraph in iter_paragraphs(document.body_pars)
        ]
    return with_quotations("\n\n".join(paragraphs))


def read_odt(data: bytes, encoding: str | None) -> Extracted:
    from odfdo import Document

    package = zipfile.ZipFile(io.BytesIO(data))
    check_package(package)
    if "META-INF/manifest.xml" in package.namelist() and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Refusal("password", "it is protected by a password. Save a copy without one, and add that.")
    document = Document(io.BytesIO(data))
    body = document.body
    # A paragraph with any formatting of its own has an automatic style, whose parent is the named one.
    parents = {
        style.get_attribute_string("style:name"): style.get_attribute_string("style:parent-style-name")
        for style in document.content.get_elements("//office:automatic-styles/style:style")
    }
    for aside in reversed(body.get_elements(_ODT_ASIDES)):
        aside.delete()
    for link in body.get_elements("//text:a"):
        link.tag = "text:span"
    paragraphs = body.get_elements("//text:h | //text:p[not(ancestor::text:p)]")
    styles = (paragraph.get_attribute_string("text:style-name") for paragraph in paragraphs)
    return with_quotations(
        "\n\n".join(
            _styled(paragraph.inner_text, parents.get(style) or style)
            for paragraph, style in zip(paragraphs, styles, strict=True)
        )
    )


def _styled(paragraph: str, style: str | None) -> str:
    return f"{QUOTATION_START}{paragraph}{QUOTATION_END}" if _QUOTATION_STYLE.search(style or "") else paragraph


def read_rtf(data: bytes, encoding: str | None) -> Extracted:
    from striprtf.striprtf import rtf_to_text

    source = re.sub(r"\{\\(?:listtext|pntext)\b[^{}]*\}", "", data.decode("cp1252", errors="replace"))
    # Ending table cells as paragraphs keeps out the bars that the library draws between them.
    text = rtf_to_text(re.sub(r"\\(?:nest)?cell\b", r"\\par", source), errors="replace")  # type: ignore[no-untyped-call]
    text = re.sub(r'\("(?:https?|mailto):[^"]*"\)', "", text)
    return Extracted(text.encode("utf-16", "surrogatepass").decode("utf-16", errors="replace"))

"""Word processors' files: the body text as it now reads, without notes, comments or deleted changes."""

import io
import re
import zipfile

from stylotree.evidence.document import Refusal
from stylotree.evidence.limits import check_package
from stylotree.evidence.plain import Extracted

# What docx2python writes for links, pictures, note marks and list markers.
_DOCX_MARKS = re.compile(r'</?a(?: href="[^"]*")?>|----(?:Image alt text---->[^<]*<|\S+?----)|^\t*(?:--|\w{1,6}\))\t')
_ODT_ASIDES = "//text:note | //office:annotation | //text:tracked-changes | //text:table-of-content | //svg:desc"


def read_docx(data: bytes, encoding: str | None) -> Extracted:
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    check_package(zipfile.ZipFile(io.BytesIO(data)))
    with docx2python(io.BytesIO(data), duplicate_merged_cells=False) as document:
        paragraphs = [_DOCX_MARKS.sub("", str(paragraph)) for paragraph in iter_paragraphs(document.body)]
    return Extracted("\n\n".join(paragraphs))


def read_odt(data: bytes, encoding: str | None) -> Extracted:
    from odfdo import Document

    package = zipfile.ZipFile(io.BytesIO(data))
    check_package(package)
    if "META-INF/manifest.xml" in package.namelist() and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Refusal("password", "it is protected by a password. Save a copy without one, and add that.")
    body = Document(io.BytesIO(data)).body
    for aside in reversed(body.get_elements(_ODT_ASIDES)):
        aside.delete()
    for link in body.get_elements("//text:a"):
        link.tag = "text:span"
    paragraphs = body.get_elements("//text:h | //text:p[not(ancestor::text:p)]")
    return Extracted("\n\n".join(paragraph.inner_text for paragraph in paragraphs))


def read_rtf(data: bytes, encoding: str | None) -> Extracted:
    from striprtf.striprtf import rtf_to_text

    source = re.sub(r"\{\\(?:listtext|pntext)\b[^{}]*\}", "", data.decode("cp1252", errors="replace"))
    # Ending table cells as paragraphs keeps out the bars that the library draws between them.
    text = rtf_to_text(re.sub(r"\\(?:nest)?cell\b", r"\\par", source), errors="replace")  # type: ignore[no-untyped-call]
    text = re.sub(r'\("(?:https?|mailto):[^"]*"\)', "", text)
    return Extracted(text.encode("utf-16", "surrogatepass").decode("utf-16", errors="replace"))

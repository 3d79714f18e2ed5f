"""What word processors' formats have in common."""

import io
import re
import zipfile
from typing import Any

from stylotree.evidence.formats.marks import quoted
from stylotree.evidence.limits import check_package

GENERATED_FIELD = re.compile(
    r"\s*(?:TOC|TOA|INDEX|BIBLIOGRAPHY|NOTEREF|ADDIN (?:ZOTERO_BIBL|EN\.REFLIST|Mendeley Bibliography))\b",
    re.IGNORECASE,
)
"""The codes of Word's fields that write a list or a note's mark, and not part of a sentence."""
GENERATED_LIST = re.compile(
    r"(?:ZOTERO|CSL|MENDELEY|Citavi|JR|RefWorks)[ _.]?BIB|EndNote\.ReferenceList|Bibliographies$|Table of Contents$",
    re.IGNORECASE,
)
"""The names of the sections and content controls in which programs keep such a list."""
# Word's Quote, Intense Quote and Block Text, LibreOffice's Quotations, and their names in some other languages.
_QUOTATION_STYLE = re.compile(r"quot|block[ _]?(?:20_)?text|zitat|^citation|^cita$|citaat|citazione", re.IGNORECASE)
_CONTENTS_HEADING_STYLE = re.compile(r"(?:TOC|Contents) ?Heading", re.IGNORECASE)


class Package:
    """A .docx or .odt file, which is a zip of XML parts."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        check_package(self._archive)

    def __contains__(self, path: str) -> bool:
        return path in self._archive.namelist()

    def read(self, path: str) -> bytes:
        return self._archive.read(path)

    def xml(self, path: str) -> Any:
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
        return etree.fromstring(self.read(path), parser)


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def styled(paragraph: str, *style_names: str | None) -> str:
    names = [name for name in style_names if name]
    if any(map(_CONTENTS_HEADING_STYLE.fullmatch, names)):
        return ""
    return quoted(paragraph) if any(map(_QUOTATION_STYLE.search, names)) else paragraph

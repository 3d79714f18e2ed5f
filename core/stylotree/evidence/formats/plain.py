"""Bytes to text."""

import re
from dataclasses import dataclass

import chardet

from stylotree.evidence.cleaning.quotations import unless_whole
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Refusal

# Noncharacters, which Unicode keeps for a program's own use.
QUOTATION_START, QUOTATION_END = "\ufdd0", "\ufdd1"


@dataclass(frozen=True)
class Extracted:
    text: str
    encoding: str = ""
    """Empty for a format that leaves no choice."""
    exclusions: tuple[Exclusion, ...] = ()
    unread: str | None = None
    """A sentence on what could not be read, to follow the file's name."""


def with_quotations(marked: str, encoding: str = "") -> Extracted:
    """From a text in which a reader has put each block quotation between `QUOTATION_START` and `QUOTATION_END`."""
    pieces = re.split(f"{QUOTATION_START}([^{QUOTATION_START}{QUOTATION_END}]*){QUOTATION_END}", marked)
    spans, position = [], 0
    for number, piece in enumerate(pieces):
        if number % 2 and piece.strip():
            spans.append((position, position + len(piece)))
        position += len(piece)
    text = "".join(pieces)
    return Extracted(text, encoding, tuple(Exclusion(*span, "block quotation") for span in unless_whole(text, spans)))


def decode(data: bytes, encoding: str | None = None) -> Extracted:
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refusal("unreadable", "it is not text, or a format that Stylotree reads. Save it as .txt or .docx.")
    return Extracted(data.decode(encoding, errors="replace"), encoding)

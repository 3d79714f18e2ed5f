"""A PDF's text, with its running heads and page numbers marked."""

import re
import threading
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.plain import Extracted
from stylotree.evidence.limits import check_length

_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?(?:\d+|[ivxl]{2,6})(?:\s*(?:of|/)\s*\d+)?[\s\-–—\])]*", re.IGNORECASE)
_EDGE_LINES = 2
_MARGIN = 0.1
# PDFium is not safe on two threads at once, and each browser tab has its own.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class _Line:
    text: str
    height: float
    """From 0 at the foot of the page to 1 at its top."""

    @property
    def pattern(self) -> str:
        return re.sub(r"\d+", "0", self.text.strip())


def read_pdf(data: bytes, encoding: str | None) -> Extracted:
    with _ONE_AT_A_TIME:
        pages = _pages(data)
    if not any(re.search(r"\w", line.text) for lines in pages for line in lines):
        raise Refusal(
            "scanned", "it has no text, only pictures of pages. Run OCR on it, check the result, and add that."
        )
    edges = [_edge_lines(lines) for lines in pages]
    repeats = Counter(pattern for lines in edges for pattern in {line.pattern for line in lines})
    pieces, exclusions, position = [], [], 0
    for lines, edge in zip(pages, edges, strict=True):
        for line in lines:
            recurs = repeats[line.pattern] >= max(2, min(len(pages) / 3, 4)) and abs(line.height - 0.5) > 0.35
            if line in edge and (recurs or _stands_in_margin(line, lines)):
                exclusions.append(Exclusion(position, position + len(line.text), "running head or page number"))
            pieces.append(line.text)
            position += len(line.text) + 1
    return Extracted("\n".join(pieces), "", tuple(exclusions))


def _pages(data: bytes) -> list[list[_Line]]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Refusal(
                "password", "it is protected by a password. Save a copy without one, and add that."
            ) from error
        raise
    pages, characters = [], 0
    try:
        for page in document:
            pages.append(_lines(page))
            page.close()
            check_length(characters := characters + 100 + sum(len(line.text) for line in pages[-1]))
    finally:
        document.close()
    return pages


def _lines(page: Any) -> list[_Line]:
    letters, lines = page.get_textpage(), []
    # PDFium joins lines at every hyphen and leaves a mark. Whether the hyphen is the word's own is decided later.
    for found in re.finditer(r"[^\s][^\r\n\x02\ufffe]*[\x02\ufffe]?", letters.get_text_range()):
        foot = letters.get_charbox(min(found.start(), letters.count_chars() - 1), loose=True)[1]
        lines.append(_Line(re.sub(r"[\x02\ufffe]", "-", found[0]), foot / page.get_height()))
    return lines


def _edge_lines(lines: list[_Line]) -> set[_Line]:
    by_height = sorted(lines, key=lambda line: line.height)
    return {*by_height[:_EDGE_LINES], *by_height[-_EDGE_LINES:]}


def _stands_in_margin(line: _Line, lines: list[_Line]) -> bool:
    """A page number, or a label set apart from the body. A single page can show no more than that."""
    heights = sorted({round(other.height, 3) for other in lines})
    pitch = median([upper - lower for lower, upper in pairwise(heights)] or [0])
    gap = min((abs(line.height - height) for height in heights if abs(line.height - height) > 0.002), default=1)
    if _PAGE_NUMBER.fullmatch(line.text):
        return abs(line.height - 0.5) > 0.35
    is_label = len(line.text) < 90 and not re.search(r"[.!?,;:][\"”’']?\s*$", line.text)
    return is_label and abs(line.height - 0.5) > 0.5 - _MARGIN and gap > 1.3 * pitch

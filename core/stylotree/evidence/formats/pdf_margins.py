"""What stands in a PDF's margins: line numbers, footnotes, running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from stylotree.evidence.canonical import FILLER
from stylotree.evidence.formats.pdf_lines import Line, Number
from stylotree.evidence.formats.pdf_page import WATERMARK_POINTS

_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?(?:\d+|[ivxl]{2,6})(?:\s*(?:of|/)\s*\d+)?[\s\-–—\])]*", re.IGNORECASE)
_EDGE_LINES = 2
_MARGIN = 0.1
_MAX_STEP = 10


def without_notes(lines: list[Line]) -> list[Line]:
    """A footnote is small print under the page's body, which opens with a figure that is raised in the body."""
    marks = {figures[0] for line in lines for figures in line.raised}
    if not marks:
        return lines
    small = 0.93 * median(line.points for line in lines for _ in line.text)
    foot = min((line.height for line in lines if line.points >= small and line.height > _MARGIN), default=0)
    openings = {
        line: found[0]
        for line in lines
        if line.height < foot and line.points < small and (found := re.match(r"\d+", line.text)) and found[0] in marks
    }
    # A note's own mark may stand on a line to itself, a little above its first words.
    top = max((line.height + 0.005 for line in openings), default=-1)
    body = [line for line in lines if line.height > top or line.points >= small]
    return [_without_marks(line, set(openings.values())) for line in body]


def _without_marks(line: Line, marks: set[str]) -> Line:
    text = line.text
    for figures in line.raised:
        if figures[0] in marks:  # blanked, so that positions hold
            text = text[: figures.start()] + FILLER * len(figures[0]) + text[figures.end() :]
    return replace(line, text=text)


def line_numbers(pages: list[list[Line]]) -> set[Number]:
    """Columns of numbers that count up down the pages, wherever the file stores them."""
    numbers = [(page, number) for page, lines in enumerate(pages) for line in lines for number in line.numbers]
    found: set[Number] = set()
    for column in _columns(numbers):
        column.sort(key=lambda item: (item[0], -item[1].box.bottom))
        # Page numbers count up too, but not within a page.
        steps = Counter(b.value - a.value for (page, a), (same, b) in pairwise(column) if page == same)
        for step, count in steps.most_common(1):
            starts_count = column[0][1].value == step
            if 0 < step <= _MAX_STEP and count >= 0.7 * steps.total() and (count > 1 or starts_count):
                found |= {number for _, number in column}
    return found


def _columns(numbers: list[tuple[int, Number]]) -> Iterator[list[tuple[int, Number]]]:
    column: list[tuple[int, Number]] = []
    right = float("-inf")
    for page, number in sorted(numbers, key=lambda item: item[1].box.left):
        if column and number.box.left > right:
            yield column
            column = []
        column.append((page, number))
        right = max(right, number.box.right)
    yield column


def running_heads(pages: list[list[Line]]) -> list[set[Line]]:
    """Of each page, with its number."""
    edges = [_edge_lines(lines) for lines in pages]
    repeats = Counter(pattern for lines in edges for pattern in set(map(_pattern, lines)))

    def recurs(line: Line) -> bool:
        return repeats[_pattern(line)] >= max(2, min(len(pages) / 3, 4)) and abs(line.height - 0.5) > 0.35

    # A watermark that is dark and level shows only by standing on most pages, in one place.
    places = Counter(line for lines in pages for line in set(lines) if line.points >= WATERMARK_POINTS)
    watermarks = {line for line, count in places.items() if count >= max(2, 0.8 * len(pages))}
    return [
        {line for line in edge if recurs(line) or _stands_in_margin(line, lines)} | watermarks
        for lines, edge in zip(pages, edges, strict=True)
    ]


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "0", line.text.strip())


def _edge_lines(lines: list[Line]) -> set[Line]:
    by_height = sorted(lines, key=lambda line: line.height)
    return {*by_height[:_EDGE_LINES], *by_height[-_EDGE_LINES:]}


def _stands_in_margin(line: Line, lines: list[Line]) -> bool:
    """A page number, or a label set apart from the body. A single page can show no more than that."""
    heights = sorted({round(other.height, 3) for other in lines})
    pitch = median([upper - lower for lower, upper in pairwise(heights)] or [0])
    gap = min((abs(line.height - height) for height in heights if abs(line.height - height) > 0.002), default=1)
    if _PAGE_NUMBER.fullmatch(line.text):
        return abs(line.height - 0.5) > 0.35
    is_label = len(line.text) < 90 and not re.search(r"[.!?,;:][\"”’']?\s*$", line.text)
    return is_label and abs(line.height - 0.5) > 0.5 - _MARGIN and gap > 1.3 * pitch

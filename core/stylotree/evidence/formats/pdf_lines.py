"""A PDF page's letters as lines, each with the places of its figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from stylotree.evidence.canonical import FILLER
from stylotree.evidence.formats.marks import PICTOGRAMS

# PDFium joins lines at every hyphen and leaves a mark. Whether the hyphen is the word's own is decided later.
_LINE = re.compile(r"[^\s][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_OUTER_NUMBER = re.compile(r"\A\d{1,5}(?!\S)|(?<=\s)\d{1,5}(?=\s*\Z)")
_FIGURES = re.compile(r"\d(?<!\d\d)\d{0,2}(?!\w)")
# TeX draws an accent as a letter of its own, and moves it over its neighbour.
_ACCENTS = dict(
    zip(
        "´`¨ˆ^˜~¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0308\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = f"[{re.escape(''.join(_ACCENTS))}]"
_ACCENT_FIRST, _ACCENT_LAST = re.compile(rf"{_ACCENT} ?[^\W\d]"), re.compile(rf"[^\W\d] ?{_ACCENT}")
_AFTER_LIGATURE = re.compile(r" (?:(?<=f[filt] )|(?<=[\ufb00-\ufb06] )|(?<=Th ))(?=[^\W\d])")
_FURTHER_FIGURE = re.compile(r"\d(?<=\d\d)")


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds_middle_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) / 2, (other.bottom + other.top) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Number(NamedTuple):
    """One that stands apart at a line's start or end, as a line's number would."""

    start: int
    end: int
    value: int
    box: Box


@dataclass(frozen=True)
class Line:
    text: str
    height: float
    """From 0 at the foot of the page to 1 at its top."""
    points: float
    numbers: tuple[Number, ...]
    raised: tuple[re.Match[str], ...]
    """The figures set small and high, as a note's mark is."""


class Letters:
    def __init__(self, text_page: Any, sheet: Box, degrees: int) -> None:
        """`degrees` is the direction of the writing. Places are given as if the page were turned to be read."""
        self._source, self._upright = text_page, PdfMatrix().rotate(degrees)
        self._degrees, self._last = degrees, text_page.count_chars() - 1
        self._sheet = Box(*self._upright.on_rect(*sheet))
        self._text: str = text_page.get_text_range()
        self._has_pairs = bool(re.search("[^\0-\uffff]", self._text))
        self._text = re.sub(r"(?<=\d)\r\n(?=.)|(?<=\S)\r\n(?=\d)", self._unless_unbroken, self._text)
        self._text = _AFTER_LIGATURE.sub(self._unless_of_no_width, self._text)
        if re.search(_ACCENT, self._text):
            for order in (_ACCENT_FIRST, _ACCENT_LAST):
                self._text = order.sub(self._accented, self._text)

    def lines(self) -> Iterator[Line]:
        for start, end in self._spans():
            text = re.sub(
                r"[\x02\ufffe]", "-", PICTOGRAMS.sub(lambda found: " " * len(found[0]), self._text[start:end])
            )
            if text.strip():
                letter = re.search(r"[^\W\d]", text)
                first = self._box(start + (letter.start() if letter else 0))
                height = (first.bottom - self._sheet.bottom) / self._sheet.height
                raised = tuple(found for found in _FIGURES.finditer(text) if self._is_raised(start + found.start()))
                yield Line(text, height, first.height, tuple(self._numbers(text, start)), raised)

    def _unless_unbroken(self, line_break: re.Match[str]) -> str:
        """PDFium may break a line around a raised figure."""
        last, first = self._box(line_break.start() - 1), self._box(line_break.end())
        size = max(last.height, first.height)
        touch = abs(first.left - last.right) < 0.12 * size and abs(first.bottom - last.bottom) < 0.7 * size
        return 2 * FILLER if touch else line_break[0]

    def _unless_of_no_width(self, space: re.Match[str]) -> str:
        """Some typesetters put a space under a ligature."""
        last, first = self._box(space.start() - 1), self._box(space.end())
        return FILLER if abs(first.left - last.right) < 0.06 * last.height else " "

    def _accented(self, pair: re.Match[str]) -> str:
        """At the same length, so that every other letter keeps its place."""
        accent, letter = sorted((pair.start(), pair.end() - 1), key=lambda at: self._text[at] not in _ACCENTS)
        mark, own = self._box(accent), self._box(letter)
        if not own.left < (mark.left + mark.right) / 2 < own.right:
            return pair[0]
        return (self._text[letter].replace("ı", "i") + _ACCENTS[self._text[accent]]).ljust(len(pair[0]), FILLER)

    def _spans(self) -> Iterator[tuple[int, int]]:
        for line in _LINE.finditer(self._text):
            # PDFium may take a column of single figures for one number in vertical writing.
            pairs = _FURTHER_FIGURE.finditer(line[0])
            cuts = [at for pair in pairs if self._is_under_last(at := line.start() + pair.start())]
            yield from pairwise([line.start(), *cuts, line.end()])

    def _is_under_last(self, position: int) -> bool:
        own = self._box(position)
        return self._box(position - 1).bottom - own.bottom > 0.8 * own.height

    def _is_raised(self, position: int) -> bool:
        before = self._text[max(0, position - 4) : position]
        other = self._box(max(0, position - len(before) + len(before.rstrip(f" \r\n{FILLER}")) - 1))
        # The font's box reaches about a quarter of its height below the line.
        return 0.38 * other.height < self._box(position, is_of_font=False).bottom - other.bottom < other.height

    def _numbers(self, text: str, start: int) -> Iterator[Number]:
        has_one = text[0].isdigit() or text.rstrip()[-1].isdigit()  # seldom, and the search is slow
        for found in _OUTER_NUMBER.finditer(text) if has_one else ():
            first, last = self._box(start + found.start()), self._box(start + found.end() - 1)
            own = Box(first.left, first.bottom, last.right, last.top)
            before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
            if before or after:
                beside = self._box(start + (len(before) - 1 if before else len(text) - len(after)))
                if max(beside.left - own.right, own.left - beside.right) < 0.6 * own.height:
                    continue
            yield Number(*found.span(), int(found[0]), own)

    def _box(self, position: int, is_of_font: bool = True) -> Box:
        # PDFium counts in UTF-16, and has characters that are not in its text.
        units = len(self._text[:position].encode("utf-16-le")) // 2 if self._has_pairs else position
        index = min(max(0, raw.FPDFText_GetCharIndexFromTextIndex(self._source, units)), self._last)
        box = self._source.get_charbox(index, loose=is_of_font)
        is_upright = not self._degrees and box[0] <= box[2] and box[1] <= box[3]
        return Box(*box if is_upright else self._upright.on_rect(*box))

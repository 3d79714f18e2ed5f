"""What the document readers share: marks in their text for what is quoted, hidden or only pictured."""

import re
from typing import NamedTuple

from stylotree.evidence.canonical import words
from stylotree.evidence.cleaning.quotations import unless_whole
from stylotree.evidence.content import Exclusion, Reason
from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.plain import Extracted

# Noncharacters, which Unicode keeps for a program's own use. Mail has those from U+FDD0.
QUOTATION_START, QUOTATION_END = "\ufde0", "\ufde1"
_HIDDEN_START, _HIDDEN_END, _PAGE_PICTURE = "\ufde2", "\ufde3", "\ufde4"
_HIDDEN = re.compile(f"{_HIDDEN_START}([^{_HIDDEN_END}]*){_HIDDEN_END}")
PICTOGRAMS = re.compile("(?<![\uf020-\uf0ff])[\uf021-\uf0ff]{1,3}(?![\uf020-\uf0ff])")
"""Where symbol fonts keep their pictures. A longer run there is writing in a font that misnames its letters."""
_DINGBATS = re.compile(r"\W*(?:wingdings|webdings|zapf ?dingbats)", re.IGNORECASE)
MIN_LEGIBLE_POINTS = 2
# About half of a sheet of A4 or Letter, in points.
_PAGE_PICTURE_AREA = 200_000


class Look(NamedTuple):
    """As much of a text's formatting as decides whether a person sees it."""

    is_hidden: bool = False
    is_white: bool = False
    may_have_ground: bool = False
    """Whether a colour or a picture may lie behind it."""
    points: float = 12
    font: str = ""

    @property
    def is_illegible(self) -> bool:
        return self.points < MIN_LEGIBLE_POINTS or (self.is_white and not self.may_have_ground)

    def marked(self, text: str) -> str:
        # Word's smiley is a "J" in Wingdings.
        if len(text.strip()) <= 3 and _DINGBATS.match(self.font):
            text = re.sub(r"\S", "", text)
        text = PICTOGRAMS.sub("", text)
        if self.is_hidden:
            return hidden(text)
        # It still takes up room, and is sometimes typed in place of a space.
        return f"{hidden(text)} " if self.is_illegible else text


def hidden(text: str) -> str:
    return f"{_HIDDEN_START}{text}{_HIDDEN_END}" if text else ""


def visible(marked: str) -> str:
    return _HIDDEN.sub("", marked)


def quoted(text: str) -> str:
    return f"{QUOTATION_START}{re.sub(f'[{QUOTATION_START}{QUOTATION_END}]', '', text)}{QUOTATION_END}"


def picture(width_points: float, height_points: float) -> str:
    """A mark for one that is large enough to be a scanned page."""
    return _PAGE_PICTURE * (width_points * height_points >= _PAGE_PICTURE_AREA)


def unmarked(marked: str, encoding: str = "", set_off: Reason = "block quotation") -> Extracted:
    shown = visible(marked).replace(_PAGE_PICTURE, "")
    pieces = re.split(f"{QUOTATION_START}([^{QUOTATION_START}{QUOTATION_END}]*){QUOTATION_END}", shown)
    spans, position = [], 0
    for number, piece in enumerate(pieces):
        if number % 2 and piece.strip():
            spans.append((position, position + len(piece)))
        position += len(piece)
    text = "".join(pieces)
    exclusions = tuple(Exclusion(*span, set_off) for span in unless_whole(text, spans))
    remarks = [remark_on_hidden(" ".join(_HIDDEN.findall(marked.replace(_HIDDEN_END + _HIDDEN_START, ""))), text)]
    if count := marked.count(_PAGE_PICTURE):
        if not words(text):
            raise scanned()
        pictures = "a picture" if count == 1 else f"{count} pictures"
        remarks.append(
            f"holds {pictures} large enough to be a scanned page. Writing in a picture is not read. "
            "If there is any, run OCR on it, check the result, and add that."
        )
    return Extracted(text, encoding, exclusions, joined(remarks))


def remark_on_hidden(hidden_text: str, text: str) -> str | None:
    """A little hidden text is ordinary. Where it is most of a file, the analyst should know."""
    if not hidden_text or (count := len(words(hidden_text))) <= len(words(text)):
        return None
    next_step = "If they are the writer's, save a copy that shows them, and add that."
    if not words(text):
        raise Refusal("empty", f"all its words are hidden or deleted. {next_step}")
    return f"has more hidden or deleted words ({count:,}) than visible ones, and they were not read. {next_step}"


def joined(remarks: list[str | None]) -> str | None:
    """Each of them follows a file's name."""
    return " It also ".join(filter(None, remarks)) or None


def scanned() -> Refusal:
    return Refusal("scanned", "it has no text, only pictures of pages. Run OCR on it, check the result, and add that.")

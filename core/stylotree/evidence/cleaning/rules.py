"""Finding what is not the writer's within one text.

Each rule wants a clear sign, since it runs on every text. Reply parsers made for inboxes cut all that
follows a line such as "Thanks,", and give no positions to put back.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from string import whitespace

from stylotree.evidence.canonical import FILLER
from stylotree.evidence.cleaning.invitations import invitations
from stylotree.evidence.cleaning.layout import Found, Layout
from stylotree.evidence.cleaning.line_markers import line_markers
from stylotree.evidence.cleaning.link_marks import link_marks
from stylotree.evidence.cleaning.non_prose import non_prose
from stylotree.evidence.cleaning.notices import banners, disclaimers, footers
from stylotree.evidence.cleaning.quotations import indented_blocks, quoted_runs
from stylotree.evidence.cleaning.repeats import without_repeats, without_second_paste
from stylotree.evidence.cleaning.replies import headers_and_replies
from stylotree.evidence.cleaning.signatures import device_lines, signatures
from stylotree.evidence.cleaning.transcribers_marks import transcribers_marks
from stylotree.evidence.content import Content

_GUTENBERG_START = re.compile(
    r"^.{0,3}\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}", re.MULTILINE | re.IGNORECASE
)
_GUTENBERG_END = re.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_LETTERS = re.compile(r"[^\W\d_]+")


def cleaned(content: Content) -> Content:
    # Where a reader has found a message's headers, weaker signs of mail are enough.
    is_mail = any(found.reason == "mail headers" for found in content.exclusions)
    rules: list[Callable[[str], Found]] = [
        _gutenberg,
        _line_markers,
        partial(headers_and_replies, is_mail=is_mail),
        partial(link_marks, is_mail=is_mail),
        banners,
        invitations,
        disclaimers,
        footers,
        device_lines,
        partial(signatures, is_mail=is_mail),
    ]
    content = without_insertions(_applied(rules, without_second_paste(content)))
    return without_repeats(_applied([_blocks, _quotations], content))


def without_insertions(content: Content) -> Content:
    """Without what a transcriber or a machine put among the writer's words."""
    content = _applied([transcribers_marks], content)
    # Stamps and numbers that open most of a text are its layout. On a few lines, they tell a log or a table.
    layout = Layout.of(content if _is_mostly_marked(content) else content.dropping("line marker"))
    found = (layout.exclusion(*span, "figures or program output") for span in non_prose(layout.text))
    return content.adding(one for one in found if content.kept[one.start : one.end].strip(FILLER + whitespace))


def _is_mostly_marked(content: Content) -> bool:
    lines = (_REST_OF_LINE.match(content.text, one.end) for one in content.exclusions if one.reason == "line marker")
    marked = sum(len(_LETTERS.findall(line[0])) for line in lines if line)
    return marked > 0 and 2 * marked > len(_LETTERS.findall(content.kept))


def _applied(rules: Sequence[Callable[[str], Found]], content: Content) -> Content:
    layout = Layout.of(content)
    for rule in rules:
        if found := [layout.exclusion(start, end, reason) for start, end, reason in rule(layout.text) if start < end]:
            content = content.adding(found)
            layout = Layout.of(content)
    return content


def _gutenberg(text: str) -> Found:
    if "GUTENBERG" in text or "Gutenberg" in text:
        if start := _GUTENBERG_START.search(text):
            yield 0, start.end(), "Project Gutenberg's text"
        if end := _GUTENBERG_END.search(text, start.end() if start else 0):
            yield end.start(), len(text), "Project Gutenberg's text"


def _line_markers(text: str) -> Found:
    return ((*span, "line marker") for span in line_markers(text))


def _blocks(text: str) -> Found:
    return ((*span, "block quotation") for span in indented_blocks(text))


def _quotations(text: str) -> Found:
    return ((*span, "long quotation") for span in quoted_runs(text))

"""Logs, rows of figures, code and program output: where figures and code outweigh the small words of prose."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from stylotree.evidence.cleaning.layout import Span

_LINE = re.compile(r"\S(?:.*\S)?")
_TOKEN = re.compile(r"\S+")
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_CODE = re.compile(
    r"[^\W_]_+[^\W_]|\w[(\[{](?!s\))|[\w\"')\]]=[^\s)(]|\w(?:::|->|\\)\w|/[\w.-]{1,60}/\w|\w\w\.\w{2,40}\.\w\w"
    r"|\":$|\);$|^--?[a-z]|[a-z](?:Error|Exception)\b|^(?:[=!<>+:]?=|<-|[{}|$]|\},|&&)$"
)
_HINT = re.compile(r"[\d_=/\\{}|$(\[]")
# People type links, addresses, tags and faces into their prose.
_TYPED = re.compile(r"\W{0,3}(?:https?:|www\.|[@#]\w|[\w.+-]{1,64}@\w)|(?:<3+|[:;=8]-?[3)(D]+)$")
_LOG_ENTRY = re.compile(
    r"(?:\W{0,3}(?:[A-Z][a-z]{2}|\S{0,30}\d\S{0,30}|-),? +){0,5}?\S{0,14}?"
    r"(?:\d\d:\d\d:\d\d|\b(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)\b)\S{0,30}\s+\S+\s+\S"
)
_SENTENCE_END = re.compile(r"[^\W\d_]{2}[)\"'”’]?[.!?…]+[)\"'”’]?(?:\s|$)|\d[.!?]$")
_MARKS = "\"'“”‘’«»()[]*_.,;:!?…-–—"
# In most languages the function words are the short ones. These English ones are not.
_LONGER_SMALL_WORDS = frozenset(
    """that this these those with have were been will would could should they them their there your what when which
    while about than then just some it's i've i'll don't can't""".split()  # noqa: SIM905
)
_SMALL_WORD, _WORD, _PER_FIGURE, _PER_CODE, _MOST_PER_TOKEN, _PER_ROW = -2.5, -0.5, 1.5, 3.0, 6.0, 2.0
# Three short rows are enough. Inside a paragraph, where dates and citations cluster, it takes more.
_ENOUGH_IN_LINES, _ENOUGH_IN_PARAGRAPH = 8.0, 20.0
_SMALL_WORDS_OF_SENTENCE = 2


@dataclass(frozen=True)
class _Line:
    span: Span
    weight: float
    is_prose: bool
    is_label: bool
    """Whether it is too little like a sentence to stand beside a table without being part of it."""


def non_prose(text: str) -> Iterator[Span]:
    if not _HINT.search(text):
        return
    found = list(_LINE.finditer(text))
    entries = {line.start() for line in found if _LOG_ENTRY.match(line[0])}
    lines = [_measured(line, len(entries) > 1 and line.start() in entries) for line in found]
    position = 0
    for first, stop in _heavy_runs((line.weight for line in lines), _ENOUGH_IN_LINES):
        first = max(first, position)
        while first > position and _belongs(text, lines[first - 1], lines[first]):
            first -= 1
        while stop < len(lines) and _belongs(text, lines[stop], lines[stop - 1]):
            stop += 1
        if first < stop:
            yield lines[first].span[0], lines[stop - 1].span[1]
            position = stop
    for line in lines:
        if line.is_prose and len(_HINT.findall(text, *line.span)) * _PER_CODE >= _ENOUGH_IN_PARAGRAPH:
            tokens = list(_TOKEN.finditer(text, *line.span))
            for first, stop in _heavy_runs(_weights(text[slice(*line.span)]), _ENOUGH_IN_PARAGRAPH):
                yield tokens[first].start(), tokens[stop - 1].end()


def _measured(line: re.Match[str], is_log_entry: bool) -> _Line:
    if is_log_entry:
        return _Line(line.span(), _ENOUGH_IN_LINES, False, False)
    weights = _weights(line[0])
    small_words, total = weights.count(_SMALL_WORD), sum(weights)
    if small_words >= _SMALL_WORDS_OF_SENTENCE and _SENTENCE_END.search(line[0]):
        return _Line(line.span(), -float("inf"), True, False)
    has_figures, ends_sentence = max(weights) > 0, bool(_SENTENCE_END.search(line[0].rsplit(maxsplit=1)[-1]))
    is_row = has_figures and total > (0 if ends_sentence else -_PER_ROW)
    is_label = not ends_sentence and small_words <= (_SMALL_WORDS_OF_SENTENCE if has_figures else 0)
    return _Line(line.span(), total + _PER_ROW if is_row else total, False, is_label)


def _weights(line: str) -> list[float]:
    return list(map(_weight, (line.lower() if line.isupper() else line).split()))


@lru_cache(1 << 16)
def _weight(token: str) -> float:
    """Above zero for what a machine prints, and below for what a person writes."""
    word = token.strip(_MARKS).replace("’", "'")
    if word in _LONGER_SMALL_WORDS or word in ("I", "I'm") or (len(word) <= 3 and word.isalpha() and word.islower()):
        return _SMALL_WORD
    if _TYPED.match(token):
        return 0
    if not word.isascii() and any(map(str.isalpha, word)):
        return _WORD * (1 + len(word) // 10)  # some scripts have no spaces
    weight = _PER_FIGURE * len(_FIGURE.findall(token)) + (_PER_CODE if _CODE.search(token) else 0)
    return min(weight, _MOST_PER_TOKEN) or (_WORD if word else 0)


def _heavy_runs(weights: Iterable[float], enough: float) -> Iterator[tuple[int, int]]:
    """The ranges whose sums reach that much, each from its first heavy item to its peak."""
    first, stop, total, peak = 0, 0, 0.0, 0.0
    for number, weight in enumerate([*weights, -float("inf")]):
        total += weight
        if total > peak:
            stop, peak = number + 1, total
        # Without the second test, one long table would carry a run across a page of prose to the next figure.
        if total <= 0 or peak - total >= _ENOUGH_IN_LINES:
            if peak >= enough:
                yield first, stop
            first, total, peak = number + 1, 0.0, 0.0


def _belongs(text: str, line: _Line, neighbour: _Line) -> bool:
    upper, lower = sorted([line.span, neighbour.span])
    may_end_prose = upper == line.span and text[upper[0]].islower() and " " in text[slice(*upper)]
    return line.is_label and not may_end_prose and text.count("\n", upper[1], lower[0]) == 1

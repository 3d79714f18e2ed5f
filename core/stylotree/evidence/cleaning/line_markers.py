"""What opens a line without being part of it: numbers, bullets, time stamps and speakers' names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from stylotree.evidence.cleaning.header_blocks import are_headers

_LINE = re.compile(r"^[^\S\n]*(\S.*)", re.MULTILINE)
_GAP = r"(?:[^\S\n]+|$)"
_BULLET = re.compile(
    r"[•◦▪▫‣⁃●○■□◆◇►▶➢➤✓✔☐☑\uf0a7\uf0b7][^\S\n]*|(?P<typed>[-*+·]|->|=>|→|\[[ x]\])[^\S\n]+(?=[^\s*+-])"
)
_COUNTER = re.compile(
    r"(?P<before>[(\[#§¶]|[^\W\d_]{1,2}(?=\d)|[^\W\d_]{2,9} (?=\d+[:.)]))?"
    r"(?P<count>\d{1,6}(?:\.\d{1,2}){0,3}|(?:[ivx]{1,6}|[IVX]{1,6}|[a-zA-Z])(?=[.)\]]))"
    rf"(?P<after>(?:[.:)\]/]{{1,2}}| ?[|–-])?{_GAP}|[.)\]|](?=[^\W\d]{{2}}))"
)
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[AP]M|Z|[+-]\d\d:?\d\d)?"
_STAMP = re.compile(rf"[\[(]?(?:{_DATE}(?:,? |T){_TIME}|{_TIME}(?:,? {_DATE})?|{_DATE})[\])]?(?::| [-–|])?{_GAP}", re.I)
_SPEAKER = re.compile(rf"(<[^<>\n]{{1,30}}>|\[[^\[\]\n]{{1,30}}\]:?|\w[\w.'-]*(?: \w[\w.'-]*){{0,2}}:){_GAP}")
# Any other token with a digit in it, or of marks alone. Quotation marks and ">" have rules of their own.
_CODE = re.compile(rf"([^\s\d\"“„«»>]{{0,12}}\d\S{{0,30}}|[^\w\s\"'“”„‘’«»>.…]{{1,6}}){_GAP}")
_ROMAN = [tens + ones for tens in ("", "x", "xx", "xxx") for ones in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")]  # noqa: SIM905
_MOST_LINES, _NEARLY_ALL_LINES = 0.6, 0.9
_MIN_LINES = 3
# A number, a time and a name may follow each other.
_MAX_MARKERS = 4
# Figures that open lines further apart than this follow each other by chance.
_MAX_LINES_APART = 10
_WRAPPED_CHARACTERS = 40


@dataclass
class _Line:
    start: int
    rest: str
    end: int
    may_be_wrapped: bool
    """Whether the line above breaks off in mid-sentence."""
    is_marked: bool = False


_Found = Iterator[tuple[int, int]]
"""A line's number, and the length of its marker."""


def line_markers(text: str) -> list[tuple[int, int]]:
    """Their spans, each with the indentation before it."""
    lines: list[_Line] = []
    for found in _LINE.finditer(text):
        above = lines[-1].rest.rstrip() if lines and lines[-1].end + 1 == found.start() else ""
        wrapped = len(above) > _WRAPPED_CHARACTERS and above[-1] not in '.:;!?"”)'
        lines.append(_Line(found.start(), found[1], found.end(), wrapped))
    for _ in range(_MAX_MARKERS):
        rules = (_stamps, _counters, _bullets, _speakers, _codes)
        lengths = next(filter(None, (dict(rule(lines)) for rule in rules)), None)
        if not lengths:
            break
        for number, length in lengths.items():
            lines[number].rest, lines[number].is_marked = lines[number].rest[length:], True
    return [(line.start, line.end - len(line.rest)) for line in lines if line.is_marked]


def _opening(pattern: re.Pattern[str], lines: Sequence[_Line]) -> dict[int, re.Match[str]]:
    return {number: found for number, line in enumerate(lines) if (found := pattern.match(line.rest))}


def _is_most(count: int, lines: Sequence[_Line], share: float = _MOST_LINES) -> bool:
    return count >= _MIN_LINES and count >= share * sum(bool(line.rest) for line in lines)


def _stamps(lines: Sequence[_Line]) -> _Found:
    stamps = _opening(_STAMP, lines)
    clear = {n: found for n, found in stamps.items() if not lines[n].may_be_wrapped or n - 1 in stamps}
    if len(clear) >= _MIN_LINES or any(found[0].startswith("[") for found in clear.values()):
        yield from ((number, found.end()) for number, found in stamps.items())


def _counters(lines: Sequence[_Line]) -> _Found:
    """Numbers or letters of one form that count up."""
    forms: defaultdict[tuple[str, str, str], list[tuple[int, int, int]]] = defaultdict(list)
    for number, found in _opening(_COUNTER, lines).items():
        before, after = found["before"] or "", found["after"].strip()
        for system, value in _values(found["count"]):
            forms[system, before, after].append((number, value, found.end()))
            if (system, value) == ("arabic", 1) and after in (".", ")", "]") and not lines[number].may_be_wrapped:
                yield number, found.end()
    for (system, before, after), items in forms.items():
        # Bare figures and initials open lines of prose too, so they need a longer and closer series.
        is_plain = not before and (not after or (system == "letter" and after == "."))
        series: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for number, value, length in items:
            # Editions and transcripts number every fifth or tenth line.
            for step in (1, 5, 10) if system == "arabic" and value % 5 == 0 else (1,):
                own = series.pop((value - step, step), [])
                if own and is_plain and number - own[-1][0] > _MAX_LINES_APART:
                    own = []
                own.append((number, length))
                series[value, step] = own
                enough = 2 + (is_plain or step > 1)
                if len(own) >= enough:
                    yield from own if len(own) == enough else own[-1:]
        if system == "outline" and len(items) >= _MIN_LINES and all(a[1] < b[1] for a, b in pairwise(items)):
            yield from ((number, length) for number, _, length in items if not lines[number].may_be_wrapped)


def _values(count: str) -> Iterator[tuple[str, int]]:
    """Each way to read it: "i" is the ninth letter and the first numeral."""
    if count.isdecimal():
        yield "arabic", int(count)
    elif "." in count:
        yield "outline", sum(int(part) * 100 ** (3 - level) for level, part in enumerate(count.split(".")))
    if count.lower() in _ROMAN:
        yield "roman", _ROMAN.index(count.lower())
    if len(count) == 1 and count.isalpha():
        yield "letter", ord(count)


def _bullets(lines: Sequence[_Line]) -> _Found:
    bullets = _opening(_BULLET, lines)
    yield from ((number, found.end()) for number, found in bullets.items() if not found["typed"])
    for mark in {found["typed"] for found in bullets.values()} - {None}:
        own = {number for number, found in bullets.items() if found["typed"] == mark}
        listed = [n for n in own if not lines[n].may_be_wrapped or n - 1 in own or n + 1 in own]
        # Several languages open a line of dialogue with a dash. Lists seldom ask or exclaim.
        is_dialogue = mark == "-" and 4 * sum(bool(re.search("[?!]", lines[n].rest)) for n in listed) >= len(listed)
        if len(listed) > 1 and not is_dialogue:
            yield from ((number, bullets[number].end()) for number in listed)


def _speakers(lines: Sequence[_Line]) -> _Found:
    """Names or tags that recur, where they open most lines or follow other markers."""
    labels = _opening(_SPEAKER, lines)
    uses = Counter(found[1] for found in labels.values())
    if are_headers(uses):
        # In a thread of short messages, "From:" and "To:" open most lines.
        labels = {number: found for number, found in labels.items() if lines[number].is_marked}
    recurring = {number: found.end() for number, found in labels.items() if uses[found[1]] > 1}
    if _is_most(len(recurring), lines):
        yield from ((number, found.end()) for number, found in labels.items())
    elif _is_most(sum(lines[n].is_marked for n in recurring), [line for line in lines if line.is_marked]):
        yield from ((number, length) for number, length in recurring.items() if lines[number].is_marked)


def _codes(lines: Sequence[_Line]) -> _Found:
    """Whatever else opens most lines in one form, its figures aside."""
    codes = _opening(_CODE, lines)
    forms = {number: re.sub(r"\d+", "0", found[1]) for number, found in codes.items()}
    for form, count in Counter(forms.values()).most_common(1):
        if _is_most(count, lines, _NEARLY_ALL_LINES if form in ("-", "--", "–", "—", "―") else _MOST_LINES):
            yield from ((number, found.end()) for number, found in codes.items() if forms[number] == form)

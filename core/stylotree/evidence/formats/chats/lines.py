"""Text in which each message opens with a time stamp."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stylotree.evidence.formats.chats.chat import LINES_ABOVE, Source

DIRECTION = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_AM = r"a\.? ?m\.?|vorm\.|morgens|da manhã|da madrugada|in the morning|π\.μ\.|öö|ص|上午|凌晨|清晨|早上|午前|오전"
_PM = (
    r"p\.? ?m\.?|nachm\.|(?:nach)?mittags|abends|da tarde|da noite|in the (?:afternoon|evening)|μ\.μ\.|ös|م"
    r"|下午|中午|傍晚|晚上|午後|오후"
)
DAY = (
    r"(?:\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4}\.?|\d\d?[/.]\d\d?\.?(?=,)"
    r"|\d\d?[ -][^\W\d]{3,9}[ -]\d{2,4}|[^\W\d]{3,9} \d\d?, \d{4})"
)
CLOCK = (
    rf"(?:(?:{_AM}|{_PM}) ?)?\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d(?:\.\d+)?)?(?: ?(?:{_AM}|{_PM}|Uhr)|Z|[+-]\d\d:?\d\d)?"
)
BETWEEN = r"(?:[,،]? (?:(?:at|à|às|um|klo|kl\.?) )?|T)"
NAME = r"(?P<name>[^:\n]{1,60}?) ?[:：](?: |$)"
_TEXT_SUFFIXES = ("", ".txt", ".log", ".text", ".irc", ".weechatlog")
# More labels than this, of which none recurs, are a programme's items.
_STRANGERS = 4
LAST_MESSAGE_CHARACTERS = 1000
"""Past this, what follows the last time stamp may be prose that opened with a few messages."""
_LABEL = re.compile(
    r"question|answer|interviewe[re]|respondent|participant ?\d*|moderator|narrator|witness|(?:speaker|spk)[ _]?\w+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|notes?|entry|update|weather|subject|info|warn(?:ing)?|error|debug"
    r"|morning|afternoon|evening|night|posted|updated|edited|start|end|time|date|.*\b(?:said|says|diary|to self)",
    re.IGNORECASE,
)


@dataclass
class Entry:
    date: str
    clock: str
    name: str
    """Empty for a line of the program's own."""
    lines: list[str]
    is_bracketed: bool
    opening: str = ""
    """Its stamp and name, as they are written."""

    @property
    def form(self) -> tuple[bool, bool, int]:
        """A program stamps all its lines alike."""
        return self.is_bracketed, bool(self.date), len(re.findall(r"\d+", self.clock))


def may_be_log(source: Source) -> bool:
    return source.opens_with_a_time and source.path.suffix.lower() in _TEXT_SUFFIXES


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", re.sub("[\u00a0\u2000-\u200a\u202f]", " ", text))


def entries(
    source: Source, opening: re.Pattern[str], day_line: re.Pattern[str] | None = None
) -> tuple[int, list[Entry]]:
    """How many lines stand above the first, and all. `opening` has a day, a clock and a name, which may not match.

    A `day_line` gives the day of the messages below it.
    """
    if not may_be_log(source):
        return 0, []
    above, day, found = 0, "", list[Entry]()
    for line in lines_of(source.text):
        if day_line and (dated := day_line.fullmatch(line.strip())):
            day = dated["day"]
        elif opens := opening.match(line.lstrip(DIRECTION + " ")):
            parts = {key.rstrip("_"): value for key, value in opens.groupdict().items() if value}
            name = re.sub(f"[{DIRECTION}]", "", parts.get("name", ""))
            date, text = date_of(parts.get("day", day), parts["clock"]), opens.string[opens.end() :]
            found.append(Entry(date, parts["clock"], name, [text], opens[0][0] in "[(", opens[0]))
        elif found:
            found[-1].lines.append(line)
        elif line.strip() and (above := above + 1) > LINES_ABOVE:
            break
    return above, found


def is_transcript(found: Sequence[Entry]) -> bool:
    """One counts its time from nought, or has its speakers in capitals. A bare 3:16 may be a verse."""
    first = found[0]
    is_clock = not re.match(r"0?0:|01:00:", first.clock) and (first.is_bracketed or first.clock.count(":") == 2)
    return not (first.date or is_clock) or all(entry.name.isupper() for entry in found if entry.name)


def is_dense(found: Sequence[Entry]) -> bool:
    """Prose that quotes a few messages is not."""
    return sum(len(line) for entry in found for line in entry.lines[1:]) <= sum(len(e.lines[0]) for e in found)


def has_senders(found: Sequence[Entry], share: float = 0.6) -> bool:
    """A diary's, a program's or an interview's lines have time stamps too, and labels that are not people."""
    names = Counter(entry.name for entry in found if entry.name)
    if {"Q", "A"} <= names.keys():
        return False
    labelled = sum(count for name, count in names.items() if _LABEL.fullmatch(name) or len(name.split()) > 6)
    recur = len(names) < names.total() or len(names) <= _STRANGERS
    return names.total() >= max(2, share * len(found)) and 3 * labelled < names.total() and recur


def date_of(day: str, clock: str) -> str:
    """Empty without a year."""
    if len(re.findall(r"[^\W_]+", day)) < 3:
        return ""
    hour, minute, second = [*map(int, re.findall(r"\d+", re.split("[+-]", clock)[0])), 0][:3]
    if clock[0].isalpha() or not clock[-1].isdigit():
        if re.search(f"^(?:{_AM})|\\d ?(?:{_AM})$", clock, re.IGNORECASE):
            hour %= 12
        elif re.search(_PM, clock, re.IGNORECASE):
            hour = hour % 12 + 12
    day = re.sub(r"\u200f|(?<=[./-]) |\.$", "", day)
    day = re.sub(r"\d", lambda digit: str(int(digit[0])), day) if not day.isascii() else day
    zone = re.search(r"[+-]\d.*", clock)
    return f"{day} {hour:02}:{minute:02}:{second:02}{zone[0] if zone else ''}"

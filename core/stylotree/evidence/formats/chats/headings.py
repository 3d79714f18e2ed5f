"""Messages under a heading of a name and a time, in either order, on one line or two.

That is how Slack, Teams and Discord are copied from the screen, and how iMessage's exporters write.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from stylotree.evidence.formats.chats.chat import LINES_ABOVE, SYSTEM, Chat, Source
from stylotree.evidence.formats.chats.lines import (
    BETWEEN,
    CLOCK,
    DAY,
    DIRECTION,
    LAST_MESSAGE_CHARACTERS,
    NAME,
    Entry,
    date_of,
    has_senders,
    lines_of,
    may_be_log,
)

_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b\.?"
_MONTH = r"(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_ANY_DAY = rf"(?:{_WEEKDAY},? )?(?:(?P<day>{DAY})|\d\d?/\d\d?|{_MONTH} \d\d?(?:[snrt][tdh])?|\d\d? {_MONTH})|{_WEEKDAY}"
_STAMP = re.compile(
    rf"(?<![\w:])(?P<bracket>[\[(])?(?:(?P<when>{_ANY_DAY}|Today|Yesterday){BETWEEN} *)?(?P<clock>{CLOCK})(?![\w:]\d)"
    r"[\])]?(?: \((?:Read|Delivered) .*\)$)?",
    re.IGNORECASE,
)
_HEADING_CHARACTERS = 130
_TIME = re.compile(r"\d:\d\d")
_WORD = r"[^\W\da-z][\w.'’-]*+"
_PERSON = re.compile(
    rf"(?:{_WORD}(?:,? (?:{_WORD}|d[aei]|v[ao]n|der)){{0,3}}|[\w.+-]*\w(?:@[\w.-]+|#\d+)?|\+?[\d ()-]{{7,20}})"
    r"(?: \(\w[\w /-]*\)| <\S+@\S+>| [^\w\s]{1,4})?"
)
_LOG_NAME = re.compile(rf"<(?P<nick>[^<>]{{1,40}})> |{NAME}")
_GAP = " \t,|–—•·-"
LOG = "time, name and text"
_NAME_BELOW, _NAME_ABOVE = "time above name", "name above time"
# Lines of the program's own. From a tapback or a thread's indented copy of its replies, the rest is others' words.
_NOTICE = re.compile(
    r"^(?:Tapbacks|Reactions):$(?s:.*)|^ {4}\w{3} \d\d, \d{4} +\d(?s:.*)| ?\(edited\)$"
    r"|^(?:This message (?:responded to an earlier message\.|was deleted.*|has been deleted\.)|Edited|\d+ repl(?:y|ies)"
    r"|Last reply .*|.*View thread|:[\w+:-]+:(?:\n\d+)?|\d+ \w+ reactions?\.?(?:\n\d+)?|\S*[/\\][Aa]ttachments[/\\].*"
    r"|attachments/.*|/Users/.*)$",
    re.MULTILINE,
)
_DIVIDER = re.compile(rf"\n[ -]*(?:{_ANY_DAY}|Today|Yesterday)[ -]*\Z")


@dataclass(frozen=True)
class Heading:
    first: int
    last: int
    """The numbers of its lines."""
    entry: Entry
    """With what follows on its last line. It has no name where a stamp stands alone."""
    day: str


def read(source: Source) -> Chat | None:
    if not may_be_log(source):
        return None
    lines = lines_of(source.text)
    layout, found = headings(lines)
    if layout == LOG or not is_conversation(found):
        return None
    above = [line for line in lines[: found[0].first] if line.strip()]
    is_mail = any("<" in one.entry.name or re.match(r"\s*(?:To|Sent by):", _below(lines, one.last)) for one in found)
    runs_on = sum(map(len, lines[found[-1].last :])) > LAST_MESSAGE_CHARACTERS
    if is_mail or runs_on or len(above) > LINES_ABOVE or any(len(line) > _HEADING_CHARACTERS for line in above):
        return None
    chat, name = Chat(), ""
    chat.left_out[SYSTEM] += len(above)
    for one, following in zip(found, [*found[1:], None], strict=True):
        body = "\n".join([*one.entry.lines, *lines[one.last + 1 : following.first if following else None]]).strip()
        if following:  # Teams repeats the next message's start above its heading
            body = re.sub(rf"(?m)^.* by {re.escape(following.entry.name or '?')}\Z", "", body).strip()
        # Slack does not repeat the name over a writer's further messages.
        name = one.entry.name or (name if layout != _NAME_BELOW else "")
        chat.add(name, "", one.entry.date, name and _NOTICE.sub("", _DIVIDER.sub("", body)).strip())
    return chat


def headings(lines: Sequence[str]) -> tuple[str, list[Heading]]:
    """The layout in which names recur the most, and its headings."""
    layouts: defaultdict[str, list[Heading]] = defaultdict(list)
    for number, line in enumerate(lines):
        if _TIME.search(line, 0, _HEADING_CHARACTERS):
            for layout, heading in _readings(lines, number):
                layouts[layout].append(heading)
    if _NAME_ABOVE in layouts:
        layouts[_NAME_ABOVE] = _without_last_words(lines, layouts[_NAME_ABOVE])

    def fit(layout: str) -> tuple[int, int]:
        names = [one.entry.name for one in layouts[layout] if one.entry.name]
        return len(names) - len(set(names)), len(names)

    best = max(layouts, key=fit, default="")
    return best, layouts[best]


def is_conversation(found: Sequence[Heading]) -> bool:
    """Names recur, and take turns within a day. A diary's places and a programme's items do not."""
    named = [one for one in found if one.entry.name]
    names = Counter(one.entry.name for one in named)
    if not has_senders([one.entry for one in named]) or 2 * sum(n for n in names.values() if n > 1) < len(named):
        return False
    if len(names) == 1:  # one side of a phone's messages
        return bool(re.fullmatch(r"Me|\+[\d ()-]+|\S+@\S+", named[0].entry.name))
    return any(a.entry.name != b.entry.name and (a.day == b.day or not b.day) for a, b in pairwise(named))


def _readings(lines: Sequence[str], number: int) -> Iterator[tuple[str, Heading]]:
    line = re.sub(f"[{DIRECTION}]", "", lines[number]).strip()
    stamp = _STAMP.search(line[:_HEADING_CHARACTERS])
    if stamp is None or ":" not in stamp["clock"]:
        return
    before, after, clock = line[: stamp.start()], line[stamp.end() :], stamp["clock"]

    def heading(name: str, first: int = number, last: int = number, text: str = "") -> Heading:
        entry = Entry(date_of(stamp["day"] or "", clock), clock, name, [text], bool(stamp["bracket"]))
        return Heading(first, last, entry, stamp["when"] or "")

    # A bare 3:16 may be a verse, and a bare 9:00 AM may open a programme's item.
    is_a_programs = bool(stamp["bracket"] or stamp["when"] or clock.count(":") == 2)
    if name := _name(before):
        if not after and (is_a_programs or not clock[-1].isdigit() or not re.search(r"\w $", before)):
            yield "name and time", heading(name)
        elif is_a_programs and (stamp["bracket"] or re.match(r" ?[:>]| - ", after)):
            yield "name, time and text", heading(name, text=after.lstrip(":> -"))
    elif before:
        return
    elif not after:
        above, below = _neighbour(lines, number, -1), _neighbour(lines, number, 1)
        name = _name(lines[above]) if above != number else ""
        yield _NAME_ABOVE, heading(name, first=above if name else number)
        if not lines[number].startswith(" " * 4):
            # A phone's contacts go by any name.
            name = lines[below].strip() if below != number and len(lines[below].split()) <= 5 else ""
            yield _NAME_BELOW, heading(name, last=below if name else number)
    elif said := _LOG_NAME.match(after := after.lstrip(_GAP + ":")):
        yield LOG, heading(said["nick"] or said["name"], text=after[said.end() :])
    elif is_a_programs:
        yield "time and name", heading(_name(after), text="" if _name(after) else line)
        if stamp["day"] and clock.count(":") == 2:  # iMessage's word of a renamed group
            yield _NAME_BELOW, heading("")


def _without_last_words(lines: Sequence[str], found: list[Heading]) -> list[Heading]:
    """Where blank lines part the writers, an "ok" right above a stamp is the end of a message, and no name."""
    apart = [one.entry.name for one in found if one.entry.name and not (one.first and lines[one.first - 1].strip())]
    names = {*apart, found[0].entry.name}
    return [
        one
        if len(apart) < 2 or one.entry.name in names
        else Heading(one.last, one.last, replace(one.entry, name=""), one.day)
        for one in found
    ]


def _name(text: str) -> str:
    name = text.strip(_GAP + DIRECTION).removeprefix("[").removesuffix("]")
    return name if len(name) <= _HEADING_CHARACTERS and _PERSON.fullmatch(name) else ""


def _neighbour(lines: Sequence[str], number: int, step: int) -> int:
    """The next line that way, over one blank line at most. Its own number where there is none."""
    near = (n for n in (number + step, number + 2 * step) if 0 <= n < len(lines) and lines[n].strip())
    return next(near, number)


def _below(lines: Sequence[str], number: int) -> str:
    return lines[_neighbour(lines, number, 1)]

"""Plain logs, as IRC clients and messengers keep them: "[time] <name> text" and its like."""

import re

from stylotree.evidence.formats.chats.chat import SYSTEM, Chat, Source
from stylotree.evidence.formats.chats.lines import BETWEEN, CLOCK, DAY, NAME, Entry, entries, has_senders, is_dense

_STAMP = rf"[\[(]?(?:(?P<day>{DAY}){BETWEEN})?(?P<clock>{CLOCK})[\])]?(?: [-–|])?[ \t]+"
_NICK = re.compile(rf"{_STAMP}(?:<[ @+%~&]?(?P<name>[^<>\n]{{1,40}})>:?(?:[ \t]|$))?", re.IGNORECASE)
_COLON = re.compile(rf"{_STAMP}(?:(?![*=<-]){NAME})?", re.IGNORECASE)
_TABS = re.compile(rf"(?P<day>{DAY}) (?P<clock>{CLOCK})\t(?:[@+]?(?P<name>\w\S{{0,30}})\t)?", re.IGNORECASE)
# As Telegram copies messages.
_ABOVE = re.compile(rf"(?P<name>.{{1,60}}), \[(?P<day>{DAY}){BETWEEN}(?P<clock>{CLOCK})\]\s*$", re.IGNORECASE)
_NOTICE = re.compile(r"(?:---|\*\*\*|===|-!-) |Session (?:Start|Close|Time|Ident)|\*{4} (?:BEGIN|ENDING) LOGGING")


def read(source: Source) -> Chat | None:
    for opening in (_NICK, _COLON, _TABS, _ABOVE):
        above, found = entries(source, opening)
        # Joins and parts may outnumber what was said.
        said = [entry for entry in found if entry.name or not re.match(r" ?[*=<-]", entry.lines[0])]
        if has_senders(said) and not (opening is _COLON and _is_transcript(said)):
            return _chat(found, above)
    return None


def _is_transcript(found: list[Entry]) -> bool:
    """One counts its time from nought, or has its speakers in capitals. A bare 3:16 may be a verse."""
    first = found[0]
    is_clock = not re.match(r"0?0:|01:00:", first.clock) and (first.is_bracketed or first.clock.count(":") == 2)
    return not (first.date or is_clock) or all(entry.name.isupper() for entry in found if entry.name)


def _chat(found: list[Entry], above: int) -> Chat | None:
    chat = Chat(is_plain=True)
    chat.left_out[SYSTEM] += above
    for entry in found:
        own = [entry.lines[0], *(line for line in entry.lines[1:] if not _NOTICE.match(line))]
        chat.left_out[SYSTEM] += len(entry.lines) - len(own)
        entry.lines = "\n".join(own).strip().split("\n")
        chat.add(entry.name, "", entry.date, entry.name and "\n".join(entry.lines))
    return chat if is_dense(found) else None

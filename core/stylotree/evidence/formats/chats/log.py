"""Plain logs, as IRC clients and messengers keep them: "[time] <name> text" and its like."""

import re

from stylotree.evidence.formats.chats.chat import SYSTEM, Chat, Source
from stylotree.evidence.formats.chats.lines import (
    BETWEEN,
    CLOCK,
    DAY,
    NAME,
    Entry,
    entries,
    has_senders,
    is_dense,
    is_transcript,
)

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
        if has_senders(said) and not (opening is _COLON and is_transcript(said)):
            return _chat(found, above)
    return None


def _chat(found: list[Entry], above: int) -> Chat | None:
    chat = Chat(is_plain=True)
    chat.left_out[SYSTEM] += above
    for entry in found:
        own = [entry.lines[0], *(line for line in entry.lines[1:] if not _NOTICE.match(line))]
        chat.left_out[SYSTEM] += len(entry.lines) - len(own)
        entry.lines = "\n".join(own).strip().split("\n")
        chat.add(entry.name, "", entry.date, entry.name and "\n".join(entry.lines))
    return chat if is_dense(found) else None

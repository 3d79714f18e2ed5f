"""LINE's chat history: a line for each day, and below it a time, a name and a text between tabs."""

import re

from stylotree.evidence.formats.chats.chat import MEDIA, SYSTEM, Chat, Source
from stylotree.evidence.formats.chats.lines import CLOCK, DAY, entries, has_senders

_OPENING = re.compile(rf"(?P<clock>{CLOCK})\t(?:(?P<name>[^\t]{{0,60}})\t)?", re.IGNORECASE)
# The weekday stands before the date or after it.
_DAY_LINE = re.compile(rf"(?:[^\W\d]{{2,3}}\.?, (?={DAY}$)|(?={DAY}(?: ?[(（]| [^\W\d]+day|$)))(?P<day>{DAY}).{{0,10}}")
_MEDIA = re.compile(r"\[[^\W\d]+(?: [^\W\d]+)?\]|☎.*")


def read(source: Source) -> Chat | None:
    above, found = entries(source, _OPENING, _DAY_LINE) if "\t" in source.head else (0, [])
    if not found or not (source.head.startswith("[LINE]") or (found[0].date and has_senders(found))):
        return None
    chat = Chat()
    chat.left_out[SYSTEM] += above
    for entry in found:
        text = "\n".join(entry.lines).strip()
        if "\n" in text and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        if _MEDIA.fullmatch(text):
            chat.left_out[MEDIA] += 1
        else:
            chat.add(entry.name, "", entry.date, entry.name and text)
    return chat

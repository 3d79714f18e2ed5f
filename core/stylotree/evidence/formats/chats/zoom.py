"""The chat of a Zoom meeting, as it is saved on a computer or beside a recording."""

import re

from stylotree.evidence.formats.chats.chat import Chat, Source
from stylotree.evidence.formats.chats.lines import DAY, entries

_STAMP = rf"(?:(?P<day>{DAY}) )?(?P<clock>\d\d:\d\d:\d\d)"
_OPENING = re.compile(
    rf"{_STAMP}(?:[ \t]+(?:From|Von|De|Van) +(?P<name>[^:]{{1,80}}?)(?: +(?:[Tt]o|[Aa]n|à|a|para|aan) +[^:]+?)? *:"
    r"|\t(?P<name_>[^\t]{1,80}):(?=\t))(?:\s+|$)"
)
_REACTION = re.compile(r'Reacted to ["“].*["”] with \S+|Removed an? \S+ reaction from ["“].*["”]', re.DOTALL)
_REPLY = re.compile(r'\AReplying to ["“].{0,200}?["”]:?[ \t]*(?:\n|\Z)', re.DOTALL)


def read(source: Source) -> Chat | None:
    above, found = entries(source, _OPENING)
    if above or not found:
        return None
    chat = Chat()
    for entry in found:
        text = "\n".join(map(str.strip, entry.lines)).strip()
        if _REACTION.fullmatch(text):
            chat.left_out["reaction"] += 1
        else:
            chat.add(entry.name, "", entry.date, _REPLY.sub("", text))
    return chat

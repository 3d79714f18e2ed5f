"""Chat exports to their messages. A new format is one file with a `read` function, and one entry of `_READERS`."""

from collections.abc import Callable

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.chats import (
    discord,
    headings,
    line_app,
    log,
    messenger,
    microsoft,
    pages,
    slack,
    sms,
    telegram,
    twitter,
    whatsapp,
    zoom,
)
from stylotree.evidence.formats.chats.chat import Chat, Source

_READERS: tuple[Callable[[Source], Chat | None], ...] = (
    telegram.read,
    messenger.read,
    slack.read,
    discord.read,
    microsoft.read,
    twitter.read,
    sms.read,
    pages.read,
    whatsapp.read,
    zoom.read,
    line_app.read,
    log.read,
    headings.read,
)


def read_chat(source: Source) -> Chat | None:
    """None where the file is no chat."""
    try:
        return next(filter(None, (read(source) for read in _READERS)), None)
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        cause = "it starts as a chat export does, and is damaged or was edited. Export the chat again."
        raise Refusal("unreadable", cause) from error

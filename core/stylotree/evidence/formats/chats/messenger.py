"""Facebook's and Instagram's JSON, and the download of Messenger's encrypted chats."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from stylotree.evidence.formats.chats.chat import DELETED, FORWARDED, SYSTEM, Chat, Source, holds
from stylotree.evidence.people import names_nobody

_MEDIA = ("photos", "videos", "audio_files", "files", "gifs", "media")
# These stand where a message's words would, in the account's language.
_NOTICE = re.compile(
    r"Liked a message|(?:.{1,60} )?[Rr]eacted \S{1,12} to your message|(?:.{1,60} )?liked a message"
    r"|(?:You|[A-Z]\S*(?: \S+){0,3}|\S+) (?:sent an attachment|sent a (?:link|photo|voice message|live location)"
    r"|shared a (?:story|post|reel)|unsent a message|missed (?:your|a) (?:video |audio )?(?:call|chat)(?: from .+)?"
    r"|started an? (?:video|audio) (?:call|chat)|(?:left|joined|created) the (?:group|call|video chat)"
    r"|named the group .+|changed the (?:group photo|(?:chat )?theme(?: to .+)?)|set (?:the|your|\w+ own) nickname .+"
    r"|set the (?:emoji|quick reaction) to .+|(?:added|removed) .+ (?:to|from) the group|pinned a message)\."
    r"|(?:The )?(?:[Vv]ideo|[Aa]udio) (?:call|chat) ended\.?|You are now connected on Messenger\.?"
    r"|You can now (?:message and call|call) each other.*|Say hi to your new Facebook friend, .+"
)
_TREE = re.compile(r"(.*?)(?:(?:^|/)your_\w+_activity)?(?:^|/)messages/\w+/[^/]+/[^/]+")


def read(source: Source) -> Chat | None:
    messages = source.json.get("messages") if isinstance(source.json, dict) else None
    if not messages or not (
        holds(messages, "sender_name", "timestamp_ms") or holds(messages, "senderName", "isUnsent")
    ):
        return None
    tree = _TREE.fullmatch(source.path.as_posix())
    chat = Chat(export=PurePosixPath(tree[1]) if tree else source.path.parent if _is_thread(source) else None)
    # A deleted account is told from the others by its thread, unless the thread has several.
    members = [_mended(one["name"] if isinstance(one, dict) else one) for one in source.json.get("participants", ())]
    thread = (source.json.get("thread_path") or source.path.parent.name).rpartition("/")[2]
    # The file has the newest first.
    for message in sorted(messages, key=lambda m: m.get("timestamp_ms") or m.get("timestamp") or 0):
        name = _mended(message.get("sender_name") or message.get("senderName") or "")
        text = _mended(message.get("content") or message.get("text") or "").strip().removesuffix(" (edited)")
        has_media = chat.attach(*(one.get("uri") for key in _MEDIA for one in message.get(key) or ()))
        notice = _NOTICE.fullmatch(text)
        if message.get("is_unsent") or message.get("isUnsent"):
            chat.left_out[DELETED] += 1
        elif message.get("is_forwarded") or (notice and "share" in message):
            chat.left_out[FORWARDED] += 1
        elif (
            (notice and not text.startswith(("I ", "We ", "He ", "She ", "They ")))
            or "call_duration" in message
            or message.get("type") in ("Call", "Subscribe", "Unsubscribe")
        ):
            chat.left_out[SYSTEM] += 1
        else:
            date = message.get("timestamp_ms") or message.get("timestamp")
            chat.add(
                name,
                thread if names_nobody(name) and members.count(name) == 1 else "",
                date,
                text,
                has_media or "sticker" in message,
            )
    return chat


def _is_thread(source: Source) -> bool:
    """Whether it is still in its own folder, such as benoak_1015."""
    return bool(re.fullmatch(r"\w+_\w*\d\w*", source.path.parent.name))


def _mended(text: str) -> str:
    """Meta writes each byte of UTF-8 as if it were a character."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text

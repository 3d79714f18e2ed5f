"""Telegram Desktop's JSON, of one chat or of a whole account."""

from typing import Any

from stylotree.evidence.formats.chats.chat import FORWARDED, SYSTEM, Chat, Source, holds


def read(source: Source) -> Chat | None:
    top = source.json
    if not isinstance(top, dict):
        return None
    lists = [top[key].get("list") for key in ("chats", "left_chats") if isinstance(top.get(key), dict)]
    threads = [top, *(thread for found in lists if holds(found, "messages") for thread in found)]
    messages = [m for thread in threads if isinstance(thread.get("messages"), list) for m in thread["messages"]]
    if not holds(messages, "type", "date", "text") or not any(
        m.get("type") in ("message", "service") for m in messages
    ):
        return None
    if not holds(messages, "from") and not holds(messages, "actor"):
        return None
    chat = Chat()
    for message in messages:
        has_media = chat.attach(*map(message.get, ("photo", "file", "thumbnail", "contact_vcard")))
        if message.get("type") != "message" or "via_bot" in message:
            chat.left_out[SYSTEM] += 1
        elif "forwarded_from" in message:
            chat.left_out[FORWARDED] += 1
        else:
            date = message.get("date") or message.get("date_unixtime")
            # A channel's posts are signed by those who wrote them.
            name, account = (signed, "") if (signed := message.get("author")) else map(message.get, ("from", "from_id"))
            chat.add(name, account, date, _text(message.get("text"), chat), has_media)
    return chat


def _text(pieces: Any, chat: Chat) -> str:
    if not isinstance(pieces, list):
        return str(pieces or "")
    own = [piece for piece in pieces if isinstance(piece, str) or piece.get("type") != "blockquote"]
    chat.left_out["quotation"] += len(pieces) - len(own)
    return "".join(piece if isinstance(piece, str) else piece.get("text", "") for piece in own)

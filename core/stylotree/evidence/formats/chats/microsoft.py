"""Skype's export, and Teams' messages as Microsoft Graph gives them. Both hold their texts as markup."""

import html
import re
from typing import Any

from stylotree.evidence.escapes import TAG, untagged
from stylotree.evidence.formats.chats.chat import OWNER, SYSTEM, Chat, Source, holds
from stylotree.evidence.formats.quotation_tags import tagged_quotations


def read(source: Source) -> Chat | None:
    top = source.json
    if isinstance(top, dict) and holds(top.get("conversations"), "MessageList"):
        return _skype(top)
    messages: Any = top.get("value") if isinstance(top, dict) else top
    return _teams(messages) if holds(messages, "messageType", "from", "body") else None


def _skype(top: dict[str, Any]) -> Chat:
    chat = Chat()
    messages = [message for thread in top["conversations"] for message in thread["MessageList"]]
    # Each edit of a message comes again under the same number, and the last one stands.
    in_order = sorted(messages, key=lambda message: (message["originalarrivaltime"], message.get("version", 0)))
    for message in {(one.get("conversationid"), one["id"]): one for one in in_order}.values():
        if message["messagetype"] in ("RichText", "Text"):
            name = message.get("displayName") or (OWNER if message["from"] == top.get("userId") else "")
            chat.add(name, message["from"], message["originalarrivaltime"], _plain(message["content"] or "", chat))
        else:
            chat.left_out[SYSTEM] += 1
    return chat


def _teams(messages: list[dict[str, Any]]) -> Chat:
    chat = Chat()
    for message in (one for thread in messages for one in (thread, *thread.get("replies", ()))):
        user, body = (message.get("from") or {}).get("user"), message["body"]
        if user and message["messageType"] == "message":
            text = body.get("content") or ""
            text = _plain(text, chat) if body.get("contentType") == "html" else text
            chat.add(user.get("displayName"), user.get("id"), message.get("createdDateTime"), text)
        else:
            chat.left_out[SYSTEM] += 1
    return chat


def _plain(markup: str, chat: Chat) -> str:
    for start, end in reversed(tagged_quotations(markup)):
        chat.left_out["quotation"] += 1
        markup = f"{markup[:start]}\n{markup[end:]}"
    return html.unescape(re.sub(r"<[^<>]*>", "", TAG.sub(untagged, markup)))

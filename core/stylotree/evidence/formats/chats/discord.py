"""DiscordChatExporter's JSON and CSV, and the package that Discord sends an account's owner."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from stylotree.evidence.formats.chats.chat import FORWARDED, OWNER, SYSTEM, Chat, Source, holds
from stylotree.evidence.formats.tables import read_table

_EXPORTER_HEADER = re.compile(r"^(?=.*Author ?ID\b)(?=.*\bContent\b)(?=.*\bAttachments\b)", re.MULTILINE)
_PACKAGE_HEADER = re.compile(r"\W*ID\W+Timestamp\W+Contents\W+Attachments")
# The exporter's CSV does not say which rows are Discord's own.
_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Started a (?:thread|call(?: that lasted .+)?)|Changed the channel icon"
    r"|(?:Added|Removed) .+ (?:to|from) the group|Left the group|(?:Added|Removed) a recipient)\."
    r"|Changed the channel name[:.].*"
)
# Discord hands the messages of every deleted account to this one.
_DELETED_USER = "456226577798135808"
_MARKUP = (
    (re.compile(r"```.*?```", re.DOTALL), ""),
    (re.compile(r"<@[!&]?\d+>"), "@user"),
    (re.compile(r"<#\d+>"), "#channel"),
    (re.compile(r"<a?(:\w+:)\d+>"), r"\1"),
    (re.compile(r"<t:\d+(?::\w)?>"), ""),
    (re.compile(r"(\*\*|__|~~|\|\|)(\S.{0,500}?)\1"), r"\2"),
)


def read(source: Source) -> Chat | None:
    if isinstance(source.json, dict) and "channel" in source.json:
        messages = source.json.get("messages")
        return _exported(source.json["messages"]) if holds(messages, "author", "timestamp", "content") else None
    if holds(source.json, "ID", "Timestamp", "Contents"):
        return _package(source, ({key.lower(): value for key, value in row.items()} for row in source.json))
    if _PACKAGE_HEADER.match(source.head):
        return _package(source, (row.cells for row in read_table("csv", source.data, ["contents"])))
    if source.path.suffix.lower() != ".csv" or not _EXPORTER_HEADER.search(source.head):
        return None
    chat = Chat()
    for row in (row.cells for row in read_table("csv", source.data, ["content"])):
        text = "" if _NOTICE.fullmatch(row["content"]) else _plain(row["content"])
        has_media = chat.attach(*row.get("attachments", "").split(","))
        chat.add(row.get("author"), _account(row["author id"]), row.get("date"), text, has_media)
    return chat


def _exported(messages: list[dict[str, Any]]) -> Chat:
    chat = Chat()
    for message in messages:
        author = message["author"]
        has_media = chat.attach(*(one.get("url") or one.get("fileName") for one in message.get("attachments", ())))
        if author.get("isBot") or message.get("type", "Default") not in ("Default", "Reply", 0, 19):
            chat.left_out[SYSTEM] += 1
        elif message.get("forwardedMessage") or (message.get("reference") or {}).get("type") == "Forward":
            chat.left_out[FORWARDED] += 1
        else:
            name = author.get("nickname") or author.get("name")
            text = _plain(message["content"])
            chat.add(
                name, _account(author.get("id")), message["timestamp"], text, has_media or bool(message.get("stickers"))
            )
    return chat


def _package(source: Source, rows: Iterable[Mapping[str, Any]]) -> Chat:
    """It holds only what its owner wrote, in messages/CHANNEL/messages.json."""
    top = source.path.parent.parent.parent
    user = source.companion(top / "account/user.json") or {}
    is_tree = bool(user) or source.path.parent.parent.name.lower() == "messages"
    chat = Chat(export=top if is_tree else None)
    name = user.get("global_name") or user.get("username") or OWNER
    for row in rows:
        chat.add(name, user.get("id"), row["timestamp"], _plain(row["contents"] or ""), bool(row.get("attachments")))
    return chat


def _account(number: object) -> object:
    return "" if str(number) == _DELETED_USER else number


def _plain(text: str) -> str:
    for pattern, shown in _MARKUP:
        text = pattern.sub(shown, text)
    return text

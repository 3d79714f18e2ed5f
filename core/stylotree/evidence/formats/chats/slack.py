"""A Slack workspace's export: users.json, and a folder for each channel with a file for each day."""

import html
import re
from typing import Any

from stylotree.evidence.formats.chats.chat import FORWARDED, SYSTEM, Chat, Source, holds

_WRITTEN = (None, "thread_broadcast", "file_share", "me_message")
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
# Older exports put this sentence of Slack's own before a file's caption.
_UPLOADED = re.compile(r"\A<@[^<>]+> (?:uploaded|shared|mentioned) (?:a|an|this) \w+: <[^<>]*>(?: and commented:)?")
_CODE = re.compile(r"```.*?```", re.DOTALL)
_EMPHASIS = re.compile(r"(?<![^\s(])([*_~`])(?=\S)([^\n]{1,500}?)(?<=\S)\1(?!\w)")


def read(source: Source) -> Chat | None:
    messages: Any = source.json.get("messages") if isinstance(source.json, dict) else source.json
    if not holds(messages, "type", "ts") or not any(message.get("type") == "message" for message in messages):
        return None
    top = source.path.parent.parent
    listed = source.companion(top / "users.json")
    chat = Chat(export=top if listed else None)
    listed = listed or source.companion(source.path.with_name("users.json")) or []
    users = {user["id"]: user for user in listed}
    users = {m["user"]: m["user_profile"] for m in messages if m.get("user") and m.get("user_profile")} | users
    for message in messages:
        user = message.get("user", "")
        has_media = chat.attach(*(file.get("name") or file.get("id") for file in message.get("files", ())))
        is_bot = message.get("bot_id") or user == "USLACKBOT" or users.get(user, {}).get("is_bot")
        shared = sum(bool(one.get("is_share") or one.get("is_msg_unfurl")) for one in message.get("attachments", ()))
        chat.left_out[FORWARDED] += shared
        if is_bot or message.get("subtype") not in _WRITTEN:
            chat.left_out[SYSTEM] += 1
        elif message.get("text") or not shared:
            text, uploads = _UPLOADED.subn("", message.get("text") or "")
            name = _name(users.get(user, {}))
            chat.add(name, user, message.get("ts"), _plain(text, users), has_media or bool(uploads))
    return chat


def _name(user: dict[str, Any]) -> str:
    user = user | {key: value for key, value in user.get("profile", {}).items() if value}
    return str(user.get("real_name") or user.get("display_name") or user.get("name") or "")


def _plain(text: str, users: dict[str, Any]) -> str:
    def shown(markup: re.Match[str]) -> str:
        target, label = markup.groups()
        if target[0] == "@":
            return "@" + (_name(users.get(target[1:], {})) or label or "user")
        if target[0] == "#":
            return "#" + (label or "channel")
        return str(label or re.sub("^!", "@", target))

    return html.unescape(_EMPHASIS.sub(r"\2", _MARKUP.sub(shown, _CODE.sub("", text))))

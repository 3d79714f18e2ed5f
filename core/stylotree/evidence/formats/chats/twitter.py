"""The archive that X, formerly Twitter, sends an account's owner: data/tweets.js and data/direct-messages.js."""

from typing import Any

from stylotree.evidence.formats.chats.chat import FORWARDED, OWNER, Chat, Source, holds


def read(source: Source) -> Chat | None:
    if not source.head.startswith("window.YTD.") or not (
        holds(source.json, "tweet") or holds(source.json, "dmConversation")
    ):
        return None
    folder = source.path.parent
    owner: Any = (source.companion(folder / "account.js") or [{}])[0].get("account", {})
    name, account = owner.get("username") or OWNER, owner.get("accountId")
    chat = Chat(export=folder.parent if folder.name == "data" else None)
    for item in source.json:
        if tweet := item.get("tweet"):
            if tweet.get("full_text", "").startswith("RT @"):
                chat.left_out[FORWARDED] += 1
            else:
                chat.add(name, account, tweet["created_at"], tweet.get("full_text"))
        for event in item.get("dmConversation", {}).get("messages", ()):
            sent = event.get("messageCreate", {})
            sender = sent.get("senderId")
            chat.add(name if sender == account else "", sender, sent.get("createdAt"), sent.get("text"))
    return chat

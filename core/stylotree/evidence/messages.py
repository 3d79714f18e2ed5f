"""A chat's messages as texts, and the files that only came with it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from stylotree.evidence.canonical import WORD
from stylotree.evidence.choices import Choices
from stylotree.evidence.cleaning.line_markers import line_markers
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.dates import dates_of
from stylotree.evidence.document import Finding, Refusal, Submission, sha256
from stylotree.evidence.formats import suffix_of
from stylotree.evidence.formats.chats.chat import QUOTED, Chat
from stylotree.evidence.formats.plain import decode
from stylotree.evidence.limits import MAX_FILES
from stylotree.evidence.people import sender_of
from stylotree.evidence.unpacking import File

NO_SENDER = "anonymous message"
_LINK = re.compile(r"https?://\S+")
_DATA_FILE = re.compile(r"\.(?:json|csv|js|css|svg|ico|woff2?|ttf)$|^README\.|^Your archive\.html$")
_MEDIA = re.compile(r"jpe?g|png|gif|webp|hei[cf]|bmp|mp[34]|m4[av]|mov|3gp|webm|opus|og[ag]|aac|amr|wav|tgs|was|vcf")


def messages_of(file: File, chat: Chat, choices: Choices, remarks: list[Finding]) -> list[Submission]:
    """Those with no words of their own are counted in the chat."""
    if len(chat.messages) > MAX_FILES:
        raise Refusal("too-large", f"it has more than {MAX_FILES:,} messages. Export a shorter period.")
    kept = []
    for message in chat.messages:
        if lack := lack_of(message.text) or (not message.name + message.address and NO_SENDER):
            chat.left_out[lack] += 1
        else:
            kept.append(message)
    digest, dates = sha256(file.data), dates_of(file.name, [one.date for one in kept], choices.day_first, remarks)
    # An export's many files have one owner.
    whose = file.name if chat.export is None else chat.export.name or file.name
    return [
        Submission(
            f"{file.name}/message {number}",
            message.text.encode(errors="replace"),
            "known",
            date=date,
            format="message",
            container=digest,
            sender=sender_of(message.name, message.address, whose),
        )
        for number, (message, date) in enumerate(zip(kept, dates, strict=True), 1)
    ]


def is_one_text(file: File, messages: Sequence[Submission]) -> bool:
    """Whether it is only one writer's lines, whose stamps and names cleaning will leave out as line markers."""
    if len({message.sender for message in messages}) != 1:
        return False
    text = decode(file.data).text.removeprefix("\ufeff")
    unmarked = Content(text, tuple(Exclusion(*span, "line marker") for span in line_markers(text)))
    return WORD.findall(unmarked.kept) == [word for one in messages for word in WORD.findall(one.data.decode())]


def lack_of(message: str) -> str | None:
    """What it is, if it has no words of its own."""
    if not WORD.search(message):
        return "wordless message"
    if not WORD.search(own := QUOTED.sub("", message)):
        return "quoted message"
    return None if WORD.search(_LINK.sub("", own)) else "bare link"


def accessories(files: Sequence[File], chats: Mapping[int, Chat]) -> dict[int, str]:
    """What each file is that belongs to a chat's export. Both are by their place in `files`."""
    attached: dict[PurePosixPath, set[str]] = {}
    for number, chat in chats.items():
        attached.setdefault(chat.export or files[number].path.parent, set()).update(chat.attachments)
    exports = {chat.export for chat in chats.values()}
    found = {}
    for number, file in enumerate(files if chats else ()):
        around, name = [folder for folder in file.path.parents if folder in attached], file.path.name
        # An essay in an author's folder below may have the same name as one that was sent.
        is_filed = file.path.parent.name.lower().endswith("files")
        near = (folder for folder in around if is_filed or folder in exports or folder == file.path.parent)
        if any(name in attached[folder] for folder in near) or (around and _MEDIA.fullmatch(suffix_of(name))):
            found[number] = "attachment"
        elif number not in chats and exports.intersection(around) and _DATA_FILE.search(name):
            found[number] = "data file"
    return found

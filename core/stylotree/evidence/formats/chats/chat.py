"""What every chat reader takes and gives."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.plain import decode, head_of
from stylotree.evidence.formats.records import opens_as_json, without_assignment

SYSTEM, MEDIA, FORWARDED, DELETED = "system line", "media mark", "forwarded message", "deleted message"
OWNER = "Me"
"""The sender of what a phone or an account sent, where its export gives no name."""
QUOTED = re.compile(
    r"^>>> (?s:.*)|(?:^(?:>|&gt;)++(?: (?![.,;<>]|&[lg]t;)|(?=[^\W\d_]{2}|[IAa]\b|[\"“'‘@])).*\n?)+", re.MULTILINE
)
"""How chats and forums mark a quotation. A face such as ">.<", or ">5", is none."""
# What an iPhone sends to other phones for a tap on a message. The words are the other person's.
_REACTION = re.compile(
    r"(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed an? [\w ]+ from|Reacted \S+ to|[^\w\s]+ to)"
    r" (?:[“\"].*[”\"]|an? (?:image|movie|attachment))",
    re.DOTALL,
)
LINES_ABOVE = 5
"""The most that may stand above a log's first message."""
_TIME = re.compile(r"\d(?:[:.]| h )\d\d")


@dataclass(frozen=True)
class Source:
    path: PurePosixPath
    data: bytes
    beside: Mapping[str, bytes] = field(default_factory=dict)
    """All that came with it, by lower-case path."""

    @cached_property
    def head(self) -> str:
        return head_of(self.data)

    @cached_property
    def opens_with_a_time(self) -> bool:
        start = list(filter(str.strip, self.head.splitlines()))[: LINES_ABOVE + 1]
        return any(_TIME.search(line, 0, 60) for line in start)

    @cached_property
    def text(self) -> str:
        return _text(self.data)

    @cached_property
    def json(self) -> Any:
        is_json = self.path.suffix.lower() == ".json" or opens_as_json(self.head)
        return _json(self.data) if is_json else None

    def companion(self, path: PurePosixPath) -> Any:
        """Another JSON file of the export, or None."""
        return _companion(self.beside.get(path.as_posix().lower(), b""))


class Message(NamedTuple):
    name: str
    address: str
    date: str
    """As the file has it."""
    text: str


@dataclass
class Chat:
    messages: list[Message] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    attachments: set[str] = field(default_factory=set)
    """The names of files that were sent in it."""
    export: PurePosixPath | None = None
    """The top folder, where the export is a tree of its own."""
    is_plain: bool = False
    """Whether it has only its lines to show that it is a chat."""

    def add(self, name: object, address: object, date: object, text: object, has_media: bool = False) -> None:
        self.left_out[MEDIA] += has_media
        if text:
            self.messages.append(Message(*(str(value or "").strip() for value in (name, address, date, text))))
        elif not has_media:
            self.left_out[SYSTEM] += 1

    def attach(self, *paths: object) -> bool:
        """Whether there was any."""
        self.attachments.update(re.split(r"[\\/]", str(path))[-1] for path in paths if path)
        return any(paths)


def is_reaction(text: str) -> bool:
    return bool(_REACTION.fullmatch(text.replace("\u200a", "").replace("\u200b", "").strip()))


def holds(records: Any, *keys: str) -> bool:
    """Whether it is a list of objects, one of which has all those keys."""
    return isinstance(records, list) and any(isinstance(one, dict) and one.keys() >= set(keys) for one in records)


def _text(data: bytes) -> str:
    with suppress(Refusal):
        return decode(data).text.removeprefix("\ufeff")
    return ""


def _json(data: bytes) -> Any:
    """What is wrong with invalid JSON is for the reader of tables to say."""
    with suppress(ValueError, RecursionError):
        return json.loads(without_assignment(_text(data)), strict=False)
    return None


# Each of a workspace's thousands of days asks for the same list of users.
_companion = lru_cache(maxsize=1)(_json)

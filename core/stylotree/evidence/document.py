"""What the analyst hands in, and what intake has to say about it."""

import hashlib
from dataclasses import dataclass
from typing import Literal

Role = Literal["known", "disputed", "reference", "claimed", "compared"]
"""A reference text is by a writer outside the case. A claimed one was handed in under its author's name, and is in
question. A compared one was added for a verification alone."""
WITH_AUTHOR: tuple[Role, ...] = ("known", "reference", "claimed")
NEEDS_AUTHOR: tuple[Role, ...] = ("known", "claimed")
"""A reference text may have one."""
REMARKS_ON_FILES = ("dates", "sheet", "columns", "left-out", "repeated")
"""The kinds of finding that are made on arrival, and refuse nothing."""
_FIELDS_OF_FORMAT_1 = 15


@dataclass(frozen=True)
class Submission:
    """A file as it arrived. `name` may hold folders, joined by "/"."""

    name: str
    data: bytes
    role: Role
    author: str | None = None
    date: str | None = None
    """In ISO form, which sorts."""
    format: str | None = None
    """Where the name does not tell it."""
    container: str | None = None
    """The SHA-256 of the mailbox, chat or table that it was taken out of."""
    sender: str | None = None
    """Whom the file itself names as its writer, with the address where it has one. It outlives a renaming."""
    assignment: str | None = None


@dataclass(frozen=True)
class Document:
    """An accepted file. Its bytes and text stay in the case until they are asked for."""

    id: int
    name: str
    role: Role
    author: str | None
    date: str | None
    format: str
    encoding: str
    sha256: str
    """Of the original bytes."""
    container: str | None
    words: int
    text_hash: str
    """Of the canonical text: the key of its parse."""
    language: str | None
    """None where it is too short to tell."""
    in_use: bool = True
    """False once the analyst sets it aside: kept in the case, and left out of the analysis."""
    admitted: bool = True
    """False while an intake check keeps it out."""
    any_language: bool = False
    """Whether the analyst has overruled the language check."""
    sender: str | None = None
    assignment: str | None = None
    unread: str | None = None
    """A sentence on what its reader could not read, to follow its name."""
    batch: str | None = None
    """The name under which the analyst has taken disputed texts as one writer's."""

    @property
    def is_message(self) -> bool:
        """Of a chat or a table of messages. It is judged with its sender's others, however short it is."""
        return self.format == "message" and self.sender is not None

    @property
    def hand(self) -> str:
        """Tells writers apart, and is never shown. A text with no author may be anyone's, so it has its own."""
        return f"\t{self.id}" if self.author is None else self.author

    @property
    def is_judged_with_others(self) -> bool:
        return self.is_message or self.batch is not None

    @property
    def row(self) -> list[object]:
        """As the log seals it. Formats 1 and 2 lacked the last fields, so those count only where one is set."""
        row = [int(value) if isinstance(value, bool) else value for value in vars(self).values()]
        return row if any(row[_FIELDS_OF_FORMAT_1:]) else row[:_FIELDS_OF_FORMAT_1]


@dataclass(frozen=True)
class Finding:
    file: str
    kind: str
    message: str


class Refusal(Exception):
    """One file cannot be used. The rest of the job goes on."""

    def __init__(self, kind: str, cause_and_next_step: str) -> None:
        super().__init__(cause_and_next_step)
        self.kind = kind

    def about(self, file: str) -> Finding:
        return Finding(file, self.kind, f"{file} was refused: {self}")


def sha256(content: bytes | str) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()

"""What the analyst hands in, and what intake has to say about it."""

import hashlib
from dataclasses import dataclass
from typing import Literal

Role = Literal["known", "disputed", "reference", "compared"]
"""A reference text is by a writer outside the case. A compared one was added for a verification alone."""


@dataclass(frozen=True)
class Submission:
    """A file as it arrived. `name` may hold folders, joined by "/"."""

    name: str
    data: bytes
    role: Role
    author: str | None = None


@dataclass(frozen=True)
class Document:
    """An accepted file. Its bytes and text stay in the case until they are asked for."""

    id: int
    name: str
    role: Role
    author: str | None
    words: int
    encoding: str
    sha256: str
    """Of the original bytes."""
    text_hash: str
    """Of the canonical text: the key of its parse."""
    in_use: bool
    """False once it is set aside: kept in the case, and left out of the analysis."""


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

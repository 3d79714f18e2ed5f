"""Bytes to text."""

from dataclasses import dataclass

import chardet

from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Refusal

_HEAD_BYTES = 4000


@dataclass(frozen=True)
class Extracted:
    text: str
    encoding: str = ""
    """Empty for a format that leaves no choice."""
    exclusions: tuple[Exclusion, ...] = ()
    unread: str | None = None
    """A sentence on what could not be read, to follow the file's name."""


def decode(data: bytes, encoding: str | None = None) -> Extracted:
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refusal("unreadable", "it is not text, or a format that Stylotree reads. Save it as .txt or .docx.")
    return Extracted(data.decode(encoding, errors="replace"), encoding)


def head_of(data: bytes) -> str:
    """A file's start, right in its ASCII whatever the encoding: enough to pass over most files unread."""
    return data[:_HEAD_BYTES].replace(b"\0", b"").decode(errors="ignore").removeprefix("\ufeff")


def password_protected() -> Refusal:
    return Refusal("password", "it is protected by a password. Save a copy without one, and add that.")

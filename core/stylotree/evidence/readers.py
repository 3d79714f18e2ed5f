"""A file's bytes to its text."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import chardet

from stylotree.evidence.document import Refusal

# These decode as text, but their markup would be scored as the author's style.
_MARKUP_SUFFIXES = {".rtf", ".html", ".htm", ".xml", ".eml", ".mbox", ".csv", ".tsv", ".json", ".jsonl"}
_NOT_PLAIN = "it is not plain text. Save its prose as a .txt file and add that."


@dataclass(frozen=True)
class Extracted:
    text: str
    encoding: str


def extract(name: str, data: bytes) -> Extracted:
    if PurePosixPath(name).suffix.lower() in _MARKUP_SUFFIXES:
        raise Refusal("unreadable", _NOT_PLAIN)
    return decode(data)


def decode(data: bytes) -> Extracted:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Refusal("unreadable", _NOT_PLAIN)
    return Extracted(data.decode(encoding, errors="replace"), encoding)

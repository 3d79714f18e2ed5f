"""A table's rows as texts, and JGAAP's list of files."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from stylotree.evidence.dates import read_dates
from stylotree.evidence.document import Finding, Refusal, Submission, sha256
from stylotree.evidence.formats import READERS, suffix_of
from stylotree.evidence.formats.plain import decode
from stylotree.evidence.formats.tables import Row, delimited, read_table
from stylotree.evidence.limits import MAX_FILES

_TEXT = ("text", "body", "content", "message", "full text", "message text", "message body", "post", "tweet", "essay")
_AUTHOR = ("author", "author name", "writer", "sender", "from", "user", "username", "user name", "candidate", "name")
_DATE = ("date", "datetime", "date time", "timestamp", "sent", "date sent", "created at", "created", "time", "year")


@dataclass(frozen=True)
class Listed:
    """A row of a JGAAP corpus file. JGAAP leaves the author of a disputed text empty."""

    author: str | None
    path: str


def texts_in_table(name: str, data: bytes) -> tuple[list[Submission], list[Finding]]:
    rows = list(islice(read_table(suffix_of(name), data, _TEXT), MAX_FILES + 1))
    if len(rows) > MAX_FILES:
        raise Refusal("too-large", f"it has more than {MAX_FILES:,} rows. Split it, and add the parts.")
    rows = [row for row in rows if _cell(row, _TEXT).strip() or _cell(row, _AUTHOR).strip()]
    if not any(_cell(row, _TEXT).strip() for row in rows):
        raise Refusal("unreadable", "no row has a text. Give the table a header with an author and a text column.")
    findings = []
    try:
        dates = read_dates([_cell(row, _DATE) for row in rows])
    except ValueError as error:
        dates = [None] * len(rows)
        message = f"The dates in {name} were not used, since {error}. Write them as 2024-03-25, and add it again."
        findings.append(Finding(name, "dates", message))
    digest = sha256(data)
    return [
        Submission(
            f"{name}/{row.sheet} row {row.number}".replace("/ row", "/row"),
            _cell(row, _TEXT).encode(errors="replace"),
            "known",
            author or None,
            date,
            "txt",
            digest,
        )
        for row, author, date in zip(rows, _one_spelling([_cell(row, _AUTHOR) for row in rows]), dates, strict=True)
    ], findings


def jgaap_list(data: bytes) -> list[Listed]:
    """Empty unless every row is an author, a file's path and perhaps a title."""
    listed = []
    for line in delimited(decode(data).text, ","):
        if any(map(str.strip, line)):
            path = line[1].strip().replace("\\", "/") if 2 <= len(line) <= 3 else ""
            if suffix_of(path) not in (*READERS, "doc", "htm") or re.search(r"[\r\n]", path):
                return []
            listed.append(Listed(line[0].strip() or None, path))
    return listed


def _cell(row: Row, titles: tuple[str, ...]) -> str:
    return next((row.cells[title] for title in titles if title in row.cells), "")


def _one_spelling(typed: list[str]) -> list[str]:
    """Names that differ only in capitals, spaces or a closing stop are one author's, in their commonest form."""

    def key(name: str) -> str:
        return unicodedata.normalize("NFKC", name).casefold().rstrip(".")

    names = [" ".join(name.split()) for name in typed]
    usual = {key(name): name for name, _ in reversed(Counter(names).most_common())}
    return [usual[key(name)] for name in names]

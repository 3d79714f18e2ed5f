"""Tables that describe the files beside them: JGAAP's corpus list, and a table of metadata."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from stylotree.evidence import columns
from stylotree.evidence.choices import Choices, Doubt
from stylotree.evidence.dates import dates_of
from stylotree.evidence.document import Finding, Role
from stylotree.evidence.formats import READERS, suffix_of
from stylotree.evidence.formats.delimited import delimited
from stylotree.evidence.formats.plain import decode
from stylotree.evidence.formats.tables import Sheet, plain_title
from stylotree.evidence.people import people_of
from stylotree.evidence.rows import Table, author_doubts, senders_in

DISPUTED = {"questioned", "disputed", "unknown"}
_SUFFIXES = (*READERS, "doc", "htm")


@dataclass(frozen=True)
class Listed:
    author: str | None
    """None for a disputed text, and empty where the table has no column of authors."""
    path: str
    table: str
    is_complete: bool = False
    """Whether the table means to name every file."""
    role: Role | None = None
    date: str | None = None
    assignment: str | None = None


def jgaap_list(name: str, data: bytes) -> list[Listed]:
    """Empty unless every row is an author, a file's path and perhaps a title."""
    listed = []
    for line in delimited(decode(data).text, ","):
        if any(map(str.strip, line)):
            path = _path(line[1]) if 2 <= len(line) <= 3 else ""
            if suffix_of(path) not in _SUFFIXES or re.search(r"[\r\n]", path):
                return []
            listed.append(Listed(line[0].strip() or None, path, name, True, None if line[0].strip() else "disputed"))
    return listed


def file_column(sheet: Sheet, choices: Choices, beside: Collection[str]) -> str | None:
    """Where a sheet has no texts of its own, and names files. `beside` holds their `key_of`."""
    text = columns.columns_of(sheet, choices).text
    if text and text in (*columns.TEXT, plain_title(choices.text_column or "")):
        paths = [_path(cell) for cell in sheet.column(text) if cell.strip()]
        return (
            text if all(suffix_of(path) in _SUFFIXES and key_of(path) in beside for path in paths) and paths else None
        )

    def names_files(title: str) -> bool:
        paths = [_path(cell) for cell in sheet.column(title) if cell.strip() and "\n" not in cell]
        present = sum(key_of(path) in beside for path in paths)
        if title in columns.FILE and not columns.prose_columns(sheet):
            present += sum(suffix_of(path) in _SUFFIXES for path in paths)
        return 2 * present > len(paths)

    return next(filter(names_files, sorted(sheet.titles, key=lambda title: title not in columns.FILE)), None)


def metadata(
    name: str, sheet: Sheet, title: str, choices: Choices, remarks: list[Finding]
) -> tuple[list[Listed], Table, list[Doubt]]:
    used = columns.columns_of(sheet, choices)
    has_authors = used.author not in (None, title)
    senders = senders_in(sheet, used, name) if has_authors else [None] * len(sheet.rows)
    people = people_of(filter(None, senders))
    dates = dates_of(name, sheet.column(used.date), choices.day_first, remarks)
    cells = map(sheet.column, (title, columns.first_filled(sheet, columns.ROLE), used.assignment))
    listed = []
    for sender, date, path, role, assignment in zip(senders, dates, *cells, strict=True):
        author = people[sender] if sender else ""
        is_disputed = {author.lower(), role.strip().lower()} & {*DISPUTED, "?"} or (has_authors and not author + role)
        said: Role | None = "disputed" if is_disputed else "reference" if role.strip().lower() == "reference" else None
        if path.strip():
            stated = None if is_disputed else author
            listed.append(Listed(stated, _path(path), name, False, said, date, assignment.strip() or None))
    read = sheet.titles.get(used.author or "") if has_authors else None, sheet.titles.get(used.date or "")
    doubts = [] if has_authors else author_doubts(name, sheet, title, choices)
    return listed, Table(name, list(sheet.titles.values()), None, *read), doubts


def key_of(path: str) -> str:
    """A table may give a file's name without its folders, its suffix or its capitals."""
    name = path.rpartition("/")[2].casefold()
    return name.rpartition(".")[0] if suffix_of(name) in _SUFFIXES else name


def files_named(entries: Sequence[Listed], names: Collection[str]) -> Iterator[tuple[Listed, list[str]]]:
    """A list's paths may be another machine's, so each finds the files that share the longest end of it."""
    by_key = defaultdict(list)
    for name in names:
        by_key[key_of(name)].append(name)
    for entry in entries:
        wanted = (PurePosixPath(entry.table).parent / entry.path).parts[::-1]
        fits = {name: _fit(PurePosixPath(name).parts[::-1], wanted) for name in by_key[key_of(entry.path)]}
        fits = {name: fit for name, fit in fits.items() if fit[1] or suffix_of(entry.path) not in _SUFFIXES}
        yield entry, [name for name, fit in fits.items() if fit == max(fits.values())]


def _fit(parts: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[int, bool, int]:
    pairs = list(zip(parts[1:], wanted[1:], strict=False))
    shared = next((number for number, (one, other) in enumerate(pairs) if one != other), len(pairs))
    return shared, parts[0].casefold() == wanted[0].casefold(), parts == wanted


def _path(cell: str) -> str:
    return cell.strip().replace("\\", "/")

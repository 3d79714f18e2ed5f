"""CSV, TSV, Excel and JSON: sheets of rows, with named cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.delimited import delimited
from stylotree.evidence.formats.plain import decode, head_of
from stylotree.evidence.formats.records import opens_as_json, records
from stylotree.evidence.limits import MAX_FILES, check_package

SUFFIXES = ("csv", "tsv", "xlsx", "jsonl", "ndjson", "json")
_LINES_ABOVE_HEADER = 30
# A Concordance load file parts its cells with the first, quotes them with the second, and has the third for a new line.
_LOAD_DELIMITER, _LOAD_QUOTE, _LOAD_NEWLINE = "\x14", "þ", "®"
_TITLE_CHARACTERS = 40
_VALUE = re.compile(r"[\d\W]+|.*\.(?:txt|docx?|pdf|odt|rtf|md|html?|eml)", re.IGNORECASE)
_Cells = TypeVar("_Cells")


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet or an editor counts it."""
    cells: dict[str, str]
    """By `plain_title`."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty where the file has only one."""
    titles: dict[str, str]
    """As they are written, by `plain_title`."""
    rows: list[Row]

    def column(self, title: str | None) -> list[str]:
        return [row.cells.get(title or "", "") for row in self.rows]


def table_kind(suffix: str, data: bytes, texts: Collection[str], others: Collection[str]) -> str | None:
    """The suffix that `read_sheets` takes for it. Under any other name, a table is known by how it opens."""
    if suffix in SUFFIXES:
        return suffix
    head = head_of(data)
    first = next(iter(head.splitlines()), "")
    if opens_as_json(head):
        return "json"
    if _LOAD_DELIMITER in first and suffix == "dat":
        return "dat"
    titles = re.split(r"[\t;|]|,(?! )", first)
    return "tsv" if _are_titles(titles) and _known(titles, texts) and _known(titles, {*texts, *others}) > 1 else None


def read_sheets(suffix: str, data: bytes, texts: Collection[str], others: Collection[str] = ()) -> list[Sheet]:
    """The plain titles of the text's column, and of others that may be there, help to find the header."""
    known = {*texts, *others}
    if suffix == "xlsx":
        return list(_excel_sheets(data, known))
    text = decode(data).text.removeprefix("\ufeff")
    if suffix == "dat":
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=_LOAD_DELIMITER, quotechar=_LOAD_QUOTE)
        return [_sheet("", ([cell.replace(_LOAD_NEWLINE, "\n") for cell in line] for line in lines), known)]
    if suffix in ("csv", "tsv"):
        delimiter = max("\t,;|" if suffix == "tsv" else ",;\t|", key=lambda one: _fit(text, one, known))
        return [_sheet("", delimited(text, delimiter), known)]
    found = _limited(records(text, lambda key: plain_title(key) in texts))
    rows = [Row(number, {plain_title(key): value for key, value in record.items()}) for number, record in found]
    return [Sheet("", {plain_title(key): key for _, record in found for key in record}, rows)]


def read_table(suffix: str, data: bytes, titles: Collection[str]) -> Iterator[Row]:
    """The rows of each sheet that has one of the titles."""
    return (row for sheet in read_sheets(suffix, data, titles) if sheet.titles.keys() & titles for row in sheet.rows)


@lru_cache(maxsize=4096)
def plain_title(cell: str) -> str:
    """Makes one of "From: (Name)", "from_name" and "fromName"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell))).lower()


def _fit(text: str, delimiter: str, known: Collection[str]) -> tuple[int, int]:
    """How many known titles the delimiter brings to light, and how many lines it cuts alike."""
    lines: list[list[str]] = []
    with suppress(Refusal):
        for line in islice(delimited(text[:1_000_000], delimiter), _LINES_ABOVE_HEADER):
            lines.append(line)
    titles = max((_known(line, known) for line in lines), default=0)
    return titles, max(Counter(len(line) for line in lines if len(line) > 1).values(), default=0) * (not titles)


def _excel_sheets(data: bytes, known: Collection[str]) -> Iterator[Sheet]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    check_package(zipfile.ZipFile(io.BytesIO(data)))
    sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()
        lines = (["" if cell is None else unescape(str(cell)) for cell in line] for line in sheet.values)
        yield _sheet(sheet.title if len(sheets) > 1 else "", lines, known)


def _sheet(name: str, lines: Iterable[list[str]], known: Collection[str]) -> Sheet:
    filled = _limited((number, line) for number, line in enumerate(lines, 1) if any(map(str.strip, line)))
    if not filled:
        return Sheet(name, {}, [])
    start, header = _header([line for _, line in filled[:_LINES_ABOVE_HEADER]], known)
    titles: dict[str, str] = {}
    for number, title in enumerate(header, 1):
        written = title.strip() if plain_title(title) not in ("", *titles) else f"{title} column {number}".strip()
        titles[plain_title(written)] = written
    rows = []
    for number, line in filled[start:]:
        if any(map(str.strip, line[len(header) :])):
            raise Refusal(
                "unreadable",
                f"row {number} has more cells than the header, so a text may be cut short. Put quotation marks around "
                "each text, or save the table as .xlsx.",
            )
        if line != header:
            rows.append(Row(number, dict(zip(titles, line, strict=False))))
    return Sheet(name, titles, rows)


def _header(lines: Sequence[list[str]], known: Collection[str]) -> tuple[int, list[str]]:
    """Which line the rows start at, and their titles, which are empty where the table has none."""
    widths = [sum(bool(cell.strip()) for cell in line) for line in lines]
    usual = max(widths, key=lambda width: (widths.count(width), width))
    first = next(number for number, width in enumerate(widths) if width >= usual)
    # One known word may be a title above the table, or a cell within it.
    counts = [_known(line, known) for line in lines]
    counts = [n if n > 1 or at == first or (at < first and widths[at] > 1) else 0 for at, n in enumerate(counts)]
    if any(counts):
        first = counts.index(max(counts))
    elif len(lines[0]) == 1 and _known(lines[0], known) and not _are_titles(lines[first]):
        first = 0
    elif not _are_titles(lines[first]):
        return first, [""] * max(map(len, lines))
    return first + 1, lines[first]


def _are_titles(line: Sequence[str]) -> bool:
    return all(len(cell.split()) <= 4 and not _VALUE.fullmatch(cell.strip()) for cell in line)


def _known(line: Sequence[str], known: Collection[str]) -> int:
    return len({plain_title(cell) for cell in line if len(cell) <= _TITLE_CHARACTERS}.intersection(known))


def _limited(rows: Iterable[tuple[int, _Cells]]) -> list[tuple[int, _Cells]]:
    found = list(islice(rows, MAX_FILES + 2))
    if len(found) > MAX_FILES + 1:
        raise Refusal("too-large", f"it has more than {MAX_FILES:,} rows. Split it, and add the parts.")
    return found

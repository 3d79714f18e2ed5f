"""CSV, TSV, Excel and JSON lines: rows of named cells."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from stylotree.evidence.document import Refusal
from stylotree.evidence.formats.plain import decode
from stylotree.evidence.limits import check_package

SUFFIXES = ("csv", "tsv", "xlsx", "jsonl", "ndjson", "json")
_LINES_ABOVE_HEADER = 30


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet or an editor counts it."""
    cells: dict[str, str]
    """By lower-case title."""
    sheet: str = ""


def read_table(suffix: str, data: bytes, titles: Collection[str]) -> Iterator[Row]:
    """The rows under the first that holds one of the titles. None where no row does."""
    if suffix == "xlsx":
        return _excel_rows(data, titles)
    text = decode(data).text.removeprefix("\ufeff")
    return _csv_rows(text, titles) if suffix in ("csv", "tsv") else _json_rows(text)


def delimited(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _csv_rows(text: str, titles: Collection[str]) -> Iterator[Row]:
    for delimiter in ",;\t|":
        if _header(islice(delimited(text, delimiter), _LINES_ABOVE_HEADER), titles):
            return _under_header(delimited(text, delimiter), titles)
    return iter(())


def _excel_rows(data: bytes, titles: Collection[str]) -> Iterator[Row]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    check_package(zipfile.ZipFile(io.BytesIO(data)))
    sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()
        lines = (["" if cell is None else unescape(str(cell)) for cell in line] for line in sheet.values)
        yield from _under_header(lines, titles, sheet.title if len(sheets) > 1 else "")


def _json_rows(text: str) -> Iterator[Row]:
    try:
        is_list = text.lstrip().startswith("[")
        lines: list[Any] = json.loads(text) if is_list else re.split(r"\r\n?|\n", text)
    except ValueError as error:
        raise Refusal("unreadable", f"it is not valid JSON ({error}). Mend it, and add it again.") from error
    for number, line in enumerate(lines, 1):
        try:
            if is_list or line.strip():
                values = (line if is_list else json.loads(line)).items()
                yield Row(number, {_title(key): "" if value is None else str(value) for key, value in values})
        except (ValueError, AttributeError) as error:
            raise Refusal("unreadable", f"line {number} is not a JSON object. Mend it, and add it again.") from error


def _header(lines: Iterable[Sequence[str]], titles: Collection[str]) -> tuple[int, list[str]] | None:
    named = ((number, [_title(cell) for cell in line]) for number, line in enumerate(lines, 1))
    return next(((number, line) for number, line in named if any(title in titles for title in line)), None)


def _under_header(lines: Iterator[list[str]], titles: Collection[str], sheet: str = "") -> Iterator[Row]:
    if found := _header(islice(lines, _LINES_ABOVE_HEADER), titles):
        first, header = found
        for number, line in enumerate(lines, first + 1):
            if any(map(str.strip, line)) and [_title(cell) for cell in line] != header:
                if any(map(str.strip, line[len(header) :])):
                    raise Refusal(
                        "unreadable",
                        f"row {number} has more cells than the header, so a text may be cut short. Put quotation "
                        "marks around each text, or save the table as .xlsx.",
                    )
                yield Row(number, dict(zip(header, line, strict=False)), sheet)


def _title(cell: str) -> str:
    return " ".join(cell.replace("_", " ").lower().split())

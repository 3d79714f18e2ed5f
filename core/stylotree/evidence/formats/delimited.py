"""Lines of cells from CSV and TSV, whose writers do not always mind their quotation marks."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from stylotree.evidence.document import Refusal


def delimited(text: str, delimiter: str) -> Iterator[list[str]]:
    """As the csv module reads it, unless a stray quotation mark would carry it on into the next writer's row."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="").readlines()
    with suppress(csv.Error):
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
        # A program that quotes one cell because it has to quotes them all rightly.
        if any(_needs_quoting(cells, delimiter) for cells in rows):
            return iter(rows)
    return _row_by_row(lines, delimiter)


def _needs_quoting(cells: list[str], delimiter: str) -> bool:
    return any(delimiter in cell for cell in cells) and not any("\n" in cell or "\r" in cell for cell in cells)


def _row_by_row(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    position, number = 0, 0
    while position < len(lines):
        rest = map(lines.__getitem__, range(position, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        number += 1
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        if cells is not None and not _are_rows(lines[position : position + reader.line_num], delimiter, len(cells)):
            position += reader.line_num
        else:
            cells = _as_typed(lines[position].rstrip("\r\n"), delimiter)
            position += 1
            below = next((lines[n] for n in range(position, len(lines)) if lines[n].strip()), None)
            if below is not None and _width(below, delimiter) < min(len(cells), _width(lines[position - 1], delimiter)):
                raise Refusal(
                    "unreadable",
                    f"row {number} has a stray quotation mark, so its end cannot be told. Double each mark inside a "
                    "text, or save the table as .xlsx.",
                )
        yield cells


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether the lines of one quoted row are whole rows themselves, between two stray marks."""
    lines = [line for line in lines if line.strip()]
    # Two lines of prose can each have a comma with no space after it, and no stray mark is doubled.
    if len(lines) < (2 if delimiter == "\t" or width > 2 else 3) or any('""' in line for line in lines):
        return False
    if width < 2 or any(not _width(line, delimiter) == 1 + line.count(delimiter) == width for line in lines):
        return False
    openings = [line.partition(delimiter)[0] for line in lines[1:]]
    return all(opening.strip() and (delimiter == "\t" or not opening.islower()) for opening in openings)


def _width(line: str, delimiter: str) -> int:
    """Prose has a space after its commas, or three figures."""
    return 1 + (line.count("\t") if delimiter == "\t" else len(re.findall(rf"[{delimiter}](?! |\d{{3}}\b)", line)))


def _as_typed(line: str, delimiter: str) -> list[str]:
    # Prose may open and close with marks of its own, as in: "No," she said, "never."
    quoted = r'(?:[^"]|"")*' if delimiter == "\t" else rf'(?:(?!"[{delimiter}]").)*?'
    cell = rf'(?:^|[{delimiter}])(?: *"({quoted})" *(?=[{delimiter}](?! )|$)|([^{delimiter}]*))'
    return [inner.replace('""', '"') or bare for inner, bare in re.findall(cell, f" {line}")]

"""Tables as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    buffer = io.StringIO()
    # Quoted text stays in one cell where the list separator is a semicolon.
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    lines: list[Iterable[object]] = [rows[0], *(row.values() for row in rows)] if rows else []
    writer.writerows(map(_inert, line) for line in lines)
    return buffer.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if is_formula else cell

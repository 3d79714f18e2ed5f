"""Dates as people type them, to a form that sorts."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from stylotree.evidence.document import Finding

_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_NUMERIC = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")
_WITH_CLOCK = re.compile(r"(\d+[./-]\d+[./-]\d+)( (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)")


class AmbiguousDates(ValueError):
    """The analyst can settle these."""


def read_dates(typed: Sequence[str], day_first: bool | None = None) -> list[str | None]:
    """A column of them, in which one such as 25/03/2024 settles the rest. Raises ValueError with the cause."""
    numeric = {text: (int(found[1]), int(found[2])) for text in typed if (found := _NUMERIC.match(text.strip()))}
    orders = {first > 12 for first, second in numeric.values() if max(first, second) > 12}
    unclear = [text for text, (first, second) in numeric.items() if first != second and max(first, second) <= 12]
    if not orders:
        orders = {day_first} if day_first is not None else {True for text in numeric if "." in text[:3]}
    if unclear and len(orders) != 1:
        raise (ValueError if orders else AmbiguousDates)(f"{unclear[0]!r} could have the day or the month first")
    return [_read(text.strip(), orders == {True} and text in numeric) if text.strip() else None for text in typed]


def dates_of(file: str, typed: Sequence[str], day_first: bool | None, remarks: list[Finding]) -> list[str | None]:
    """All or none of a file's dates, with a remark if none."""
    try:
        return read_dates(typed, day_first)
    except ValueError as error:
        step = "Write them as 2024-03-25, and add it again."
        if isinstance(error, AmbiguousDates):
            step = "Add it again, and say which comes first (--day-first or --month-first on the command line)."
        remarks.append(Finding(file, "dates", f"The dates in {file} were not used, since {error}. {step}"))
        return [None] * len(typed)


@lru_cache(maxsize=4096)
def _read(text: str, day_first: bool) -> str:
    if re.fullmatch(r"\d{4}", text):
        return text
    if parts := _WITH_CLOCK.fullmatch(text):  # a chat has many messages a day, and the parser is slow
        return (_read(parts[1], day_first) + parts[2]).removesuffix(" 00:00:00")
    with suppress(ValueError, OverflowError):
        if (moment := _moment(text, day_first)).year > 1:
            moment = moment.astimezone(UTC) if moment.tzinfo else moment
            return moment.replace(tzinfo=None).isoformat(" ", "seconds").removesuffix(" 00:00:00")
    raise ValueError(f"{text!r} is not a date")


def _moment(text: str, day_first: bool) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(float(text))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(int(float(text[:10])), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    with warnings.catch_warnings(action="ignore"):
        return parser.parse(text, default=datetime(1, 1, 1), dayfirst=day_first)

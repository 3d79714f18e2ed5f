"""Dates as people type them, to a form that sorts."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_NUMERIC = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")


def read_dates(typed: Sequence[str]) -> list[str | None]:
    """A column of them, in which one such as 25/03/2024 settles the rest. Raises ValueError with the cause."""
    numeric = {text: (int(found[1]), int(found[2])) for text in typed if (found := _NUMERIC.match(text.strip()))}
    day_first = any(first > 12 or "." in text[:3] for text, (first, _) in numeric.items())
    month_first = any(second > 12 for _, second in numeric.values())
    unclear = [text for text, (first, second) in numeric.items() if first != second]
    if unclear and day_first == month_first:
        raise ValueError(f"{unclear[0]!r} could have the day or the month first")
    return [_read(text.strip(), day_first and text in numeric) if text.strip() else None for text in typed]


def _read(text: str, day_first: bool) -> str:
    if re.fullmatch(r"\d{4}", text):
        return text
    with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
        if re.fullmatch(r"\d{5}(\.\d+)?", text):
            moment = _EXCEL_DAY_ZERO + timedelta(float(text))
        elif re.fullmatch(r"\d{9,10}|\d{13}", text):
            moment = datetime.fromtimestamp(int(text[:10]), UTC)
        else:
            moment = parser.parse(text, default=datetime(1, 1, 1), dayfirst=day_first)
        if moment.year > 1:
            moment = moment.astimezone(UTC) if moment.tzinfo else moment
            return moment.replace(tzinfo=None).isoformat(" ", "seconds").removesuffix(" 00:00:00")
    raise ValueError(f"{text!r} is not a date")

"""Erasing the stored results that quote a text which has been removed."""

import re
import sqlite3
from collections.abc import Iterator
from functools import cache
from typing import Any

from stylotree.case.answers import answers_of
from stylotree.case.store import Case
from stylotree.evidence.canonical import fold

# The fields of any result that hold words of the evidence: as they are, or between quotation marks. A result's
# sentences repeat only what these hold.
_VERBATIM, _DESCRIBING = ("opening", "subject_words"), ("habits",)
_QUOTED = re.compile("“(.*?)”")
_LETTERS = re.compile(r"[^\W_]+")


def erase_quoting_results(case: Case) -> None:
    """After a removal, those that quote what no remaining text says. One that still holds rests on none that went."""

    @cache
    def remaining() -> str:
        return " ".join(_plain(case.content(document).text) for document in case.all_documents())

    for answer in answers_of(case):
        key = answer.request.key
        try:
            quotations = set(map(_plain, _quotations(case.result(key, Any))))
            must_go = any(quotations) and not answer.is_current and any(one not in remaining() for one in quotations)
        except sqlite3.DatabaseError:  # a damaged result must not keep a text from being erased
            must_go = True
        if must_go:
            case.erase_sealed(f"{answer.request.question} result erased", key)


def _quotations(value: object, field: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _quotations(part, field or (name if name in (*_VERBATIM, *_DESCRIBING) else ""))
    elif isinstance(value, list):
        for part in value:
            yield from _quotations(part, field)
    elif isinstance(value, str) and field:
        yield from [value] if field in _VERBATIM else _QUOTED.findall(value)


def _plain(text: str) -> str:
    return " ".join(_LETTERS.findall(fold(text).lower()))

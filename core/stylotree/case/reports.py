"""The latest report of a case. It stays until the next is written, or a text that it may quote is erased."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from stylotree.case.log import Entry
from stylotree.case.store import Case
from stylotree.evidence.document import sha256

REPORT, RERUN = "report", "rerun"
"""The names of the stored report, and of the stored outcome of the latest rerun."""


@dataclass(frozen=True)
class Report:
    pdf: bytes
    written: str
    seal: str
    """Of the log entry that holds its hash."""


def save_report(case: Case, pdf: bytes) -> None:
    with case.transaction():
        case.record("report written", sha256=sha256(pdf))
        case.save_result(REPORT, case.last_seal(), pdf, holds_text=True)


def sealed_report(case: Case, name: str = REPORT) -> Report | None:
    """None unless it is as the log sealed it."""
    query = "SELECT number, time, action, details, hash FROM log WHERE hash = ?"
    row = case.connection.execute(query, (case.basis_of(name),)).fetchone()
    with suppress(sqlite3.DatabaseError):
        if row and (pdf := case.result(name, bytes)) and (entry := Entry(*row)).facts.get("sha256") == sha256(pdf):
            return Report(pdf, entry.time, entry.hash)
    return None

"""What was done to a case. Entries hold ids and hashes, never text, and each seals the one before."""

import json
import sqlite3
from dataclasses import astuple, dataclass
from datetime import UTC, datetime

from stylotree.evidence.document import sha256


@dataclass(frozen=True)
class Entry:
    number: int
    time: str
    action: str
    details: str
    """A JSON object."""
    hash: str


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def append(connection: sqlite3.Connection, action: str, **details: object) -> None:
    """Part of the caller's transaction, so that a change and its entry are saved together."""
    if not connection.in_transaction:
        connection.execute("BEGIN IMMEDIATE")
    last = connection.execute("SELECT number, hash FROM log ORDER BY number DESC LIMIT 1").fetchone()
    number, previous = last or (0, "")
    fields = (number + 1, now(), action, json.dumps(details, sort_keys=True))
    connection.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", astuple(Entry(*fields, _seal(previous, *fields))))


def entries(connection: sqlite3.Connection) -> list[Entry]:
    return [Entry(*row) for row in connection.execute("SELECT * FROM log ORDER BY number")]


def _seal(previous: str, number: int, time: str, action: str, details: str) -> str:
    return sha256(json.dumps([previous, number, time, action, details]))

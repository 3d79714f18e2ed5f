"""What was done to a case. Entries hold ids and hashes, never text, and each seals the one before."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from stylotree.evidence.document import sha256


@dataclass(frozen=True)
class Entry:
    number: int
    time: str
    action: str
    details: str
    """A JSON object."""
    hash: str

    @cached_property
    def facts(self) -> dict[str, Any]:
        """Empty where the entry has been tampered with."""
        with suppress(ValueError, TypeError):
            return dict(json.loads(self.details))
        return {}


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def append(connection: sqlite3.Connection, action: str, **details: object) -> None:
    """Part of the caller's transaction, so that a change and its entry are saved together."""
    last = connection.execute("SELECT number, hash FROM log ORDER BY number DESC LIMIT 1").fetchone()
    number, previous = last or (0, "")
    fields = (number + 1, now(), action, json.dumps(details, sort_keys=True))
    connection.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?)", (*fields, _seal(previous, *fields)))


def entries(connection: sqlite3.Connection, actions: Sequence[str] = ()) -> list[Entry]:
    chosen = f"WHERE action IN ({', '.join('?' * len(actions))})" if actions else ""
    return [Entry(*row) for row in connection.execute(f"SELECT * FROM log {chosen} ORDER BY number", actions)]


def broken_entries(log: Sequence[Entry]) -> list[Entry]:
    """Those that were altered, or that follow one that was taken out."""
    previous = ["", *(entry.hash for entry in log)]
    return [
        entry
        for before, entry in zip(previous, log, strict=False)
        if entry.hash != _seal(before, entry.number, entry.time, entry.action, entry.details)
    ]


def _seal(previous: str, number: int, time: str, action: str, details: str) -> str:
    return sha256(json.dumps([previous, number, time, action, details], default=repr))

"""Bringing a case file of an older format up to the present one."""

import sqlite3
from contextlib import suppress

import msgspec

from stylotree.base.errors import StylotreeError
from stylotree.base.version import VERSION
from stylotree.case import log
from stylotree.case.job import Job

FORMAT_VERSION = 3
UPGRADED = "case upgraded"
FORMAT_1 = "format-1 "
"""Starts the name of each result that is kept from format 1, so that no new run reads or replaces it."""

_CONCLUSIONS = "(name IN ('attribution', 'report') OR name GLOB 'verification *')"
# Every other result of format 1 is a cache of its method.
_KEPT = f"({_CONCLUSIONS} OR name GLOB 'experiment *')"
_WITH_CHECKSUMS = ("parses", "results")


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: sqlite3.Connection) -> None:
    """In one transaction. It seals no content anew, so an earlier alteration still shows afterwards."""
    if format_of(connection) == FORMAT_VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if format_of(connection) == FORMAT_VERSION:
            return  # another tab was first
        _require_no_job(connection)
        source, kept = format_of(connection), []
        if source == 1:
            connection.execute(f"DELETE FROM results WHERE NOT {_KEPT}")
            kept = sorted(name for (name,) in connection.execute(f"SELECT name FROM results WHERE {_CONCLUSIONS}"))
            connection.execute(f"UPDATE results SET name = ? || name WHERE {_CONCLUSIONS}", (FORMAT_1,))
        for column in ("sender", "assignment", "unread", "batch"):
            connection.execute(f"ALTER TABLE documents ADD COLUMN {column} TEXT")
        for table in _WITH_CHECKSUMS:
            connection.execute(f"ALTER TABLE {table} ADD COLUMN checksum TEXT")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        log.append(connection, UPGRADED, source=source, format=FORMAT_VERSION, version=VERSION, kept=kept)


def read_only(connection: sqlite3.Connection) -> None:
    """Makes the file read as it would after an upgrade, but for the log's entry, and refuses every change."""
    # A temporary view lives in memory, and hides the table of the same name.
    views = {table: f"SELECT *, NULL AS checksum FROM main.{table}" for table in _WITH_CHECKSUMS}
    if format_of(connection) == 1:
        name = f"CASE WHEN {_CONCLUSIONS} THEN '{FORMAT_1}' || name ELSE name END AS name"
        views["results"] = f"SELECT {name}, basis, holds_text, value, NULL AS checksum FROM main.results WHERE {_KEPT}"
    for table, query in views.items() if format_of(connection) < FORMAT_VERSION else ():
        connection.execute(f"CREATE TEMP VIEW {table} AS {query}")
    connection.execute("PRAGMA query_only = ON")


def _require_no_job(connection: sqlite3.Connection) -> None:
    """An older version's job would go on to save its results as if they were the present method's."""
    for (state,) in connection.execute("SELECT state FROM job").fetchall():
        with suppress(msgspec.DecodeError):
            if msgspec.json.decode(state, type=Job).process():
                raise StylotreeError("An earlier version of Stylotree is working on this case. Wait for it to finish.")

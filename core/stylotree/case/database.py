"""The SQLite file under a case: its schema, and opening it without harming it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.case.migrations import FORMAT_VERSION, read_only, upgrade

_APPLICATION_ID = int.from_bytes(b"StyT")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE details (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, role TEXT NOT NULL, author TEXT, date TEXT,
    format TEXT NOT NULL, encoding TEXT NOT NULL, sha256 TEXT NOT NULL, container TEXT,
    words INTEGER NOT NULL, text_hash TEXT NOT NULL, language TEXT,
    in_use INTEGER NOT NULL, admitted INTEGER NOT NULL, any_language INTEGER NOT NULL,
    sender TEXT, assignment TEXT, unread TEXT, batch TEXT
);
CREATE TABLE contents (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    exclusions TEXT NOT NULL, text TEXT NOT NULL, original BLOB NOT NULL
);
CREATE TABLE findings (
    document INTEGER REFERENCES documents ON DELETE CASCADE, file TEXT NOT NULL, kind TEXT NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX findings_by_document ON findings (document);
CREATE TABLE refusals (
    file TEXT NOT NULL, kind TEXT NOT NULL, message TEXT NOT NULL, role TEXT NOT NULL, UNIQUE (file, role)
);
CREATE TABLE parses (
    text_hash TEXT, parser TEXT, trees BLOB NOT NULL, checksum TEXT, PRIMARY KEY (text_hash, parser)
);
CREATE TABLE results (
    name TEXT PRIMARY KEY, basis TEXT NOT NULL, holds_text INTEGER NOT NULL, value BLOB NOT NULL, checksum TEXT
);
CREATE TABLE log (
    number INTEGER PRIMARY KEY, time TEXT NOT NULL, action TEXT NOT NULL, details TEXT NOT NULL,
    hash TEXT NOT NULL
);
CREATE TABLE job (only INTEGER PRIMARY KEY CHECK (only = 1), state TEXT NOT NULL)
"""


def connect_blank(path: Path | None) -> sqlite3.Connection | None:
    """To a new file that only its owner can read, or in memory. None if the file holds anything.

    Creation is one transaction, so an interrupted one leaves a blank file, which the next takes over.
    """
    if path is None:
        return _connect(":memory:")
    try:
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        if not _is_blank(path):
            return None
        path.chmod(0o600)
    except OSError as error:
        raise StylotreeError(f"{path} cannot be created ({error.strerror}). Choose another place.") from error
    return _connect(path)


def lay_out(transaction: sqlite3.Connection) -> bool:
    """False if another process was first."""
    if transaction.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return False
    for statement in _SCHEMA.split(";"):
        transaction.execute(statement)
    return True


def is_case(path: Path) -> bool:
    return _identity(path)[0] == _APPLICATION_ID


def copy(connection: sqlite3.Connection, path: Path) -> None:
    """Of any size, as it stands between two changes. A job belongs to the original alone."""
    with closing(_connect(path)) as duplicate:
        connection.backup(duplicate)
    forget_job(path)


def in_memory(path: Path) -> sqlite3.Connection:
    """A copy, in the present format."""
    _require_case(path)
    with closing(_connect(path)) as original:
        original.backup(duplicate := _connect(":memory:"))
    with duplicate:
        duplicate.execute("DELETE FROM job")
    upgrade(duplicate)
    return duplicate


def forget_job(path: Path) -> None:
    _require_case(path)
    with closing(_connect(path)) as connection, connection:
        connection.execute("DELETE FROM job")


def reopen(path: Path, *, to_change: bool = True) -> sqlite3.Connection:
    """A file of an older format is upgraded if it is to be changed, and can be."""
    _require_case(path)
    connection = _connect(path)
    try:
        if not (to_change and _upgraded(connection)):
            read_only(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _upgraded(connection: sqlite3.Connection) -> bool:
    try:
        upgrade(connection)
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
            raise
        return False
    return True


def _identity(path: Path) -> tuple[int, int]:
    """The application and the format version. Reading them rolls back a change that was cut off."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as probe:
            application, version = (
                probe.execute(f"PRAGMA {field}").fetchone()[0] for field in ("application_id", "user_version")
            )
            for table in ("details", "documents", "log") if version <= FORMAT_VERSION else ():
                probe.execute(f"SELECT count(*) FROM {table}")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL")):
            raise
        return 0, 0
    return application, version


def _is_blank(path: Path) -> bool:
    return path.is_file() and not is_case(path) and not path.stat().st_size


def _require_case(path: Path) -> None:
    if not path.is_file():
        raise StylotreeError(f"There is no case file at {path}. Check the path and try again.")
    if _is_blank(path):
        raise StylotreeError(f"{path.name} is empty: no case has been saved in it. Create the case again.")
    application, version = _identity(path)
    if application != _APPLICATION_ID or version < 1:
        raise StylotreeError(f"{path.name} is damaged or is not a Stylotree case. Choose another file or a backup.")
    if version > FORMAT_VERSION:
        raise StylotreeError(f"{path.name} was saved by a newer Stylotree. Upgrade Stylotree to open it.")


def _connect(path: Path | str) -> sqlite3.Connection:
    # Streamlit runs a page's callbacks and fragments on other threads, one at a time.
    connection = sqlite3.connect(path, timeout=60, check_same_thread=False)
    # Deleted evidence is overwritten, and none spills into temporary files.
    connection.executescript("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON;")
    return connection

"""A case: evidence, parses, results and the log, in one file."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from natsort import natsorted

from stylotree.case import database, log
from stylotree.case.codec import Value, decode, encode
from stylotree.evidence.document import Document, Finding, Role, sha256
from stylotree.evidence.intake import Accepted
from stylotree.parsing.tree import Trees


class Case:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path

    @classmethod
    def create(cls, path: Path | None, title: str) -> Self:
        case = cls(database.create(path), path)
        with case.connection as transaction:
            transaction.executemany("INSERT INTO details VALUES (?, ?)", [("title", title), ("created", log.now())])
            log.append(transaction, "case created")
        return case

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(database.reopen(path), path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.connection.close()

    def details(self) -> dict[str, str]:
        return dict(self.connection.execute("SELECT key, value FROM details"))

    def detail(self, key: str) -> str:
        return self.details().get(key, "")

    def set_detail(self, key: str, value: str) -> None:
        if value != self.detail(key):
            with self.connection as transaction:
                transaction.execute("REPLACE INTO details VALUES (?, ?)", (key, value))
                log.append(transaction, "detail changed", key=key, sha256=sha256(value))

    def record(self, action: str, **details: object) -> None:
        with self.connection as transaction:
            log.append(transaction, action, **details)

    def log(self) -> list[log.Entry]:
        return log.entries(self.connection)

    def documents(self, role: Role) -> list[Document]:
        """Those that the analysis uses."""
        return [document for document in self.all_documents() if document.role == role and document.in_use]

    def all_documents(self) -> list[Document]:
        """By author and name, so that the order of uploading cannot change a result."""
        rows = self.connection.execute("SELECT * FROM documents")
        return natsorted((Document(*row) for row in rows), key=lambda d: (d.author or "", d.name, d.text_hash))

    def text(self, document: Document) -> str:
        """As extracted, before folding."""
        query = "SELECT text FROM contents WHERE document = ?"
        return str(self.connection.execute(query, (document.id,)).fetchone()[0])

    def add(self, accepted: Iterable[Accepted]) -> None:
        with self.connection as transaction:
            for item in accepted:
                file, digest = item.submission, sha256(item.submission.data)
                number = transaction.execute(
                    "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, TRUE)",
                    (
                        file.name,
                        file.role,
                        file.author,
                        item.words,
                        item.encoding,
                        digest,
                        sha256(item.canonical),
                    ),
                ).lastrowid
                transaction.execute("INSERT INTO contents VALUES (?, ?, ?)", (number, file.data, item.text))
                transaction.execute("DELETE FROM refusals WHERE file = ? AND role = ?", (file.name, file.role))
                log.append(transaction, "document added", document=number, role=file.role, sha256=digest)

    def set_in_use(self, documents: Iterable[Document], in_use: bool) -> None:
        with self.connection as transaction:
            for document in documents:
                if document.in_use != in_use:
                    transaction.execute("UPDATE documents SET in_use = ? WHERE id = ?", (in_use, document.id))
                    log.append(
                        transaction,
                        "document put back" if in_use else "document set aside",
                        document=document.id,
                    )

    def remove(self, documents: Sequence[Document]) -> None:
        """Also purges their parses, and every result that was made from words."""
        if not documents:
            return
        with self.connection as transaction:
            for document in documents:
                transaction.execute("DELETE FROM documents WHERE id = ?", (document.id,))
                log.append(transaction, "document removed", document=document.id, sha256=document.sha256)
            transaction.execute("DELETE FROM parses WHERE text_hash NOT IN (SELECT text_hash FROM documents)")
            transaction.execute("DELETE FROM results WHERE holds_text")

    def refusals(self, role: Role | None = None) -> list[Finding]:
        query = "SELECT file, kind, message FROM refusals WHERE role = coalesce(?, role)"
        return [Finding(*row) for row in self.connection.execute(query, (role,))]

    def add_refusals(self, findings: Iterable[Finding], role: Role) -> None:
        with self.connection as transaction:
            for finding in findings:
                row = (finding.file, finding.kind, finding.message, role)
                transaction.execute("REPLACE INTO refusals VALUES (?, ?, ?, ?)", row)
                log.append(transaction, "file refused", kind=finding.kind, role=role)

    def clear_refusals(self, role: Role | None = None) -> None:
        with self.connection as transaction:
            if transaction.execute("DELETE FROM refusals WHERE role = coalesce(?, role)", (role,)).rowcount:
                log.append(transaction, "list of refused files cleared")

    def parsed(self, parser: str) -> set[str]:
        return {row[0] for row in self.connection.execute("SELECT text_hash FROM parses WHERE parser = ?", (parser,))}

    def trees(self, text_hash: str, parser: str) -> Trees:
        query = "SELECT trees FROM parses WHERE text_hash = ? AND parser = ?"
        return decode(self.connection.execute(query, (text_hash, parser)).fetchone()[0], Trees)

    def latest_trees(self, text_hash: str) -> Trees | None:
        query = "SELECT trees FROM parses WHERE text_hash = ? ORDER BY rowid DESC"
        row = self.connection.execute(query, (text_hash,)).fetchone()
        return decode(row[0], Trees) if row else None

    def save_trees(self, parser: str, parses: Iterable[Trees]) -> None:
        rows = [(sha256(trees.text), parser, encode(trees)) for trees in parses]
        with self.connection as transaction:
            transaction.executemany("REPLACE INTO parses VALUES (?, ?, ?)", rows)

    def basis_of(self, name: str) -> str | None:
        """A digest of all that the named result was computed from."""
        row = self.connection.execute("SELECT basis FROM results WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def result(self, name: str, kind: type[Value]) -> Value | None:
        row = self.connection.execute("SELECT value FROM results WHERE name = ?", (name,)).fetchone()
        return decode(row[0], kind) if row else None

    def discard_result(self, name: str) -> None:
        with self.connection as transaction:
            transaction.execute("DELETE FROM results WHERE name = ?", (name,))

    def save_result(self, name: str, basis: str, value: object, *, holds_text: bool) -> None:
        row = (name, basis, holds_text, encode(value))
        with self.connection as transaction:
            transaction.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)

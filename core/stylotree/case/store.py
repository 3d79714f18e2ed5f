"""A case: evidence, parses, results and the log, in one file."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Self

import msgspec
from natsort import natsort_keygen

from stylotree.base.errors import StylotreeError
from stylotree.base.version import VERSION
from stylotree.case import database, log
from stylotree.case.codec import Value, decode, encode
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.document import Document, Finding, Role, sha256
from stylotree.evidence.intake import Accepted
from stylotree.parsing.tree import Trees

MEASUREMENTS = "measurements"
"""The result whose basis is the version that counted and hashed the documents' words."""
MEASURED_AGAIN = "text measured again"
_READINGS = ("document added", "encoding changed")
_COLUMNS = [field.name for field in fields(Document)]


def fingerprint(document: Document, content: Content) -> str:
    """Of all that the case says about a document. The log seals it at every change."""
    return sha256(json.dumps([document.row, sha256(content.text), _exclusions(content)], default=repr))


def _exclusions(content: Content) -> str:
    return msgspec.json.encode(content.exclusions).decode()


class Case:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path
        self._sorted: tuple[list[object], list[Document]] = [], []

    @classmethod
    def create(cls, path: Path | None, title: str) -> Self:
        case = cls(database.create(path), path)
        case.record("case created")
        case.set_detail("title", title)
        case.set_detail("created", log.now())
        case.save_result(MEASUREMENTS, VERSION, None, holds_text=False)
        return case

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(database.reopen(path), path)

    @classmethod
    def read(cls, path: Path) -> Self:
        """For looking only: the file stays as it is, whatever its format."""
        return cls(database.reopen(path, to_change=False), path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.connection.close()

    def details(self) -> dict[str, str]:
        return dict(self.connection.execute("SELECT key, value FROM details"))

    def detail(self, key: str) -> str:
        return self.details().get(key, "")

    def set_detail(self, key: str, value: str, *, is_setting: bool = False) -> None:
        """A setting's value goes into the log. Any other detail may be confidential, so only its hash does."""
        if value != self.detail(key):
            with self.connection as transaction:
                transaction.execute("REPLACE INTO details VALUES (?, ?)", (key, value))
                if is_setting:
                    log.append(transaction, "setting changed", key=key, value=value, sha256=sha256(value))
                else:
                    log.append(transaction, "detail changed", key=key, sha256=sha256(value))

    def record(self, action: str, **details: object) -> None:
        with self.connection as transaction:
            log.append(transaction, action, **details)

    def log(self) -> list[log.Entry]:
        return log.entries(self.connection)

    def last_seal(self) -> str:
        row = self.connection.execute("SELECT hash FROM log ORDER BY number DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""

    def documents(self, role: Role) -> list[Document]:
        """Those that the analysis uses."""
        return [d for d in self.all_documents() if d.role == role and d.in_use and d.admitted]

    def all_documents(self) -> list[Document]:
        """By author, date and name, so that the order of uploading cannot change a result."""
        rows = self.connection.execute("SELECT * FROM documents").fetchall()
        if rows != self._sorted[0]:
            natural = natsort_keygen()
            documents = (Document(*row) for row in rows)
            order = sorted(documents, key=lambda d: (natural(d.author or ""), d.date or "", natural(d.name), d.sha256))
            self._sorted = rows, order
        return list(self._sorted[1])

    def content(self, document: Document) -> Content:
        query = "SELECT text, exclusions FROM contents WHERE document = ?"
        text, exclusions = self._about(document, query)
        return Content(text, msgspec.json.decode(exclusions, type=tuple[Exclusion, ...]))

    def original(self, document: Document) -> bytes:
        return bytes(self._about(document, "SELECT CAST(original AS BLOB) FROM contents WHERE document = ?")[0])

    def _about(self, document: Document, query: str) -> tuple[Any, ...]:
        row = self.connection.execute(query, (document.id,)).fetchone()
        if row is None:
            raise StylotreeError(f"{document.name} is no longer in the case. Reload the page.")
        return tuple(row)

    def exclusions(self) -> dict[int, tuple[Exclusion, ...]]:
        """By document, for those that have any."""
        rows = self.connection.execute("SELECT document, exclusions FROM contents WHERE exclusions != '[]'")
        return {number: msgspec.json.decode(found, type=tuple[Exclusion, ...]) for number, found in rows}

    def readers(self) -> dict[int, str | None]:
        """By document, the version that last read its file. None where that was in format 1, which did not say."""
        readings = (entry.facts for entry in self.log() if entry.action in _READINGS)
        return {facts.get("document", 0): facts.get("version") for facts in readings}

    def add(self, accepted: Iterable[Accepted], readers: Mapping[int, str | None] | None = None) -> None:
        """All of them or none. A document with the id 0 gets the next. `readers` is for a copy of another case."""
        with self.connection as transaction:
            for item in accepted:
                row = [item.document.id or None, *list(vars(item.document).values())[1:]]
                cursor = transaction.execute(f"INSERT INTO documents VALUES ({', '.join('?' * len(row))})", row)
                document = replace(item.document, id=int(cursor.lastrowid or 0))
                contents = (document.id, _exclusions(item.content), item.content.text, item.original)
                transaction.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", contents)
                transaction.execute("DELETE FROM refusals WHERE file = ? AND role = ?", (document.name, document.role))
                reader = (readers or {}).get(document.id, VERSION)
                self._seal("document added", document, item.content, sha256=document.sha256, version=reader)

    def revise(self, action: str, revised: Iterable[tuple[Document, Content]]) -> None:
        """The original bytes never change."""
        with self.connection:
            self._revise(action, revised)

    def _revise(self, action: str, revised: Iterable[tuple[Document, Content]]) -> None:
        for document, content in revised:
            assignments = ", ".join(f"{column} = :{column}" for column in _COLUMNS[1:])
            if self.connection.execute(f"UPDATE documents SET {assignments} WHERE id = :id", vars(document)).rowcount:
                row = (content.text, _exclusions(content), document.id)
                self.connection.execute("UPDATE contents SET text = ?, exclusions = ? WHERE document = ?", row)
                self._seal(action, document, content, **({"version": VERSION} if action in _READINGS else {}))

    def _seal(self, action: str, document: Document, content: Content, **more: object) -> None:
        state = fingerprint(document, content)
        log.append(self.connection, action, document=document.id, role=document.role, state=state, **more)

    def remove(self, documents: Sequence[Document]) -> None:
        """Also purges their parses, and everything that was made from words."""
        if not documents:
            return
        with self.connection as transaction:
            for document in documents:
                if transaction.execute("DELETE FROM documents WHERE id = ?", (document.id,)).rowcount:
                    log.append(
                        transaction,
                        "document removed",
                        document=document.id,
                        role=document.role,
                        sha256=document.sha256,
                    )
            transaction.execute("DELETE FROM parses WHERE text_hash NOT IN (SELECT text_hash FROM documents)")
            transaction.execute("DELETE FROM results WHERE holds_text")

    def save_screening(
        self, revised: Iterable[tuple[Document, Content]], findings: Mapping[int | None, Sequence[Finding]]
    ) -> None:
        """`findings` replaces those about each document that it names; under None, those about the whole case."""
        with self.connection as transaction:
            self._revise("intake checks applied", revised)
            for number, own in findings.items():
                transaction.execute("DELETE FROM findings WHERE document IS ?", (number,))
                rows = [(number, finding.file, finding.kind, finding.message) for finding in own]
                transaction.executemany("INSERT INTO findings VALUES (?, ?, ?, ?)", rows)

    def findings(self) -> dict[int | None, list[Finding]]:
        """By document, in order. Of a document that is kept out, the first says why."""
        found: dict[int | None, list[Finding]] = {}
        for number, *finding in self.connection.execute("SELECT * FROM findings ORDER BY rowid"):
            found.setdefault(number, []).append(Finding(*finding))
        return found

    def refusals(self, role: Role | None = None) -> list[Finding]:
        """About the files that could not be taken in."""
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
        row = self.connection.execute(query, (text_hash, parser)).fetchone()
        if row is None:
            raise StylotreeError("The evidence has changed since this result was computed. Run the analysis again.")
        return decode(row[0], Trees)

    def trees_by(self, text_hash: str, library: str) -> Trees | None:
        """The latest by any version of that library."""
        query = "SELECT trees FROM parses WHERE text_hash = ? AND parser LIKE ? || '%' ORDER BY rowid DESC"
        row = self.connection.execute(query, (text_hash, library)).fetchone()
        return decode(row[0], Trees) if row else None

    def save_trees(self, parser: str, parses: Iterable[Trees]) -> None:
        rows = [(sha256(trees.text), parser, encode(trees)) for trees in parses]
        with self.connection as transaction:
            transaction.executemany("REPLACE INTO parses VALUES (?, ?, ?)", rows)

    def basis_of(self, name: str) -> str | None:
        """A digest of all that the named result was computed from."""
        row = self.connection.execute("SELECT basis FROM results WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def stamp_of(self, name: str) -> str:
        """Changes whenever the named result is saved."""
        return str(
            self.connection.execute(
                "SELECT rowid, basis, length(value) FROM results WHERE name = ?", (name,)
            ).fetchone()
        )

    def result(self, name: str, kind: type[Value]) -> Value | None:
        row = self.connection.execute("SELECT value FROM results WHERE name = ?", (name,)).fetchone()
        return decode(row[0], kind) if row else None

    def result_digests(self, prefix: str) -> dict[str, str]:
        """By name, the SHA-256 of each stored result whose name starts so."""
        rows = self.connection.execute(
            "SELECT name, CAST(value AS BLOB) FROM results WHERE name LIKE ? || '%'", (prefix,)
        )
        return {name: sha256(value) for name, value in rows}

    def save_conclusion(self, task: str, name: str, basis: str, value: object, models: str | None = None) -> None:
        """A result that the log seals. It names files, and quotes none. `models` is a digest of those that made it."""
        data = encode(value)
        with self.connection as transaction:
            transaction.execute("REPLACE INTO results VALUES (?, ?, FALSE, ?)", (name, basis, data))
            log.append(
                transaction, f"{task} finished", result=name, sha256=sha256(data), version=VERSION, models=models
            )

    def discard_result(self, name: str) -> None:
        with self.connection as transaction:
            transaction.execute("DELETE FROM results WHERE name = ?", (name,))

    def save_result(self, name: str, basis: str, value: object, *, holds_text: bool) -> None:
        row = (name, basis, holds_text, encode(value))
        with self.connection as transaction:
            transaction.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)

    def save_results(self, values: Mapping[str, object]) -> None:
        """Many at once, since each save waits for the disk. All are made from words, and named by their bases."""
        rows = [(name, encode(value)) for name, value in values.items()]
        with self.connection as transaction:
            transaction.executemany("REPLACE INTO results VALUES (?, '', TRUE, ?)", rows)

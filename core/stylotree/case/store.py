"""A case's details, documents and findings, and the transactions that change them together with the log."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import msgspec
from natsort import natsort_keygen

from stylotree.base.errors import StylotreeError
from stylotree.base.version import VERSION
from stylotree.case import database, log
from stylotree.case.codec import Value, checksum, decode, encode
from stylotree.evidence.content import Content, Exclusion
from stylotree.evidence.document import REMARKS_ON_FILES, Document, Finding, Role, sha256
from stylotree.evidence.intake import Accepted

MEASUREMENTS = "measurements"
"""The result whose basis is the version that counted and hashed the documents' words."""
MEASURED_AGAIN = "text measured again"
_FINDINGS = "findings"
_READINGS = ("document added", "encoding changed")
_COLUMNS = [field.name for field in fields(Document)]
# Every click sorts the documents again.
natural_key = lru_cache(maxsize=1 << 16)(natsort_keygen())


def fingerprint(document: Document, content: Content) -> str:
    """Of all that the case says about a document. The log seals it at every change."""
    return sha256(json.dumps([document.row, sha256(content.text), _exclusions(content)], default=repr))


def in_order(documents: Iterable[Document]) -> list[Document]:
    """By author, date and name, so that the order of uploading cannot change a result."""
    return sorted(documents, key=lambda d: (natural_key(d.author or ""), d.date or "", natural_key(d.name), d.sha256))


def _exclusions(content: Content) -> str:
    return msgspec.json.encode(content.exclusions).decode()


def _one_for_each_file(findings: Iterable[Finding]) -> Iterable[Finding]:
    """The table has one row for a file, so its remarks are joined."""
    joined: dict[str, Finding] = {}
    for finding in findings:
        first = joined.setdefault(finding.file, finding)
        if finding.message not in first.message:
            joined[finding.file] = replace(first, message=f"{first.message} {finding.message}")
    return joined.values()


class Case:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.connection = connection
        self.path = path
        self.holds_job = False
        """Whether this is the one connection that may change the evidence while the case's job runs."""
        self.origin = ""
        """For a copy in memory, the last seal of the file that it was made from."""
        self._state: object = None
        self._by_row: dict[object, Document] = {}
        self._sorted: list[Document] = []
        self._contents: dict[int, Content] = {}

    @classmethod
    def open_or_create(cls, path: Path | None, title: str) -> Self:
        """In memory where there is no path."""
        connection = database.connect_blank(path)
        if connection is None:
            return cls.open(Path(str(path)))
        case = cls(connection, path)
        with case.transaction():
            if database.lay_out(connection):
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

    @classmethod
    def copy_in_memory(cls, path: Path) -> Self:
        """To work on, while the file stays as it is."""
        case = cls(database.in_memory(path), None)
        case.origin = case.last_seal()
        return case

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, with no other writer meanwhile. One inside another joins it."""
        if self.connection.in_transaction:
            yield self.connection
            return
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield self.connection

    def details(self) -> dict[str, str]:
        return dict(self.connection.execute("SELECT key, value FROM details"))

    def detail(self, key: str) -> str:
        return self.details().get(key, "")

    def set_detail(self, key: str, value: str, *, is_setting: bool = False) -> None:
        """A setting's value goes into the log. Any other detail may be confidential, so only its hash does."""
        if value != self.detail(key):
            with self.transaction():
                action, shown = ("setting changed", {"value": value}) if is_setting else ("detail changed", {})
                self.record(action, **self.write_detail(key, value), **shown)

    def write_detail(self, key: str, value: str) -> dict[str, str]:
        """Gives the facts that seal it, for a log entry of the same transaction."""
        self.connection.execute("REPLACE INTO details VALUES (?, ?)", (key, value))
        return {"key": key, "sha256": sha256(value)}

    def record(self, action: str, **details: object) -> None:
        with self.transaction() as transaction:
            log.append(transaction, action, **details)

    def log(self, *actions: str) -> list[log.Entry]:
        """All of it, or the entries of those actions."""
        return log.entries(self.connection, actions)

    def last_seal(self) -> str:
        row = self.connection.execute("SELECT hash FROM log ORDER BY number DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""

    def documents(self, role: Role) -> list[Document]:
        """Those that the analysis uses."""
        return [d for d in self.all_documents() if d.role == role and d.in_use and d.admitted]

    def all_documents(self) -> list[Document]:
        """Read again after any connection's change, and in a transaction, which may yet be rolled back."""
        version = self.connection.execute("PRAGMA data_version").fetchone()
        state = None if self.connection.in_transaction else (self.connection.total_changes, version)
        if state is None or state != self._state:
            rows = self.connection.execute("SELECT * FROM documents").fetchall()
            if rows != list(self._by_row):
                self._by_row = {row: self._by_row.get(row) or Document(*row) for row in rows}
                self._sorted = in_order(self._by_row.values())
            self._state = state
        return list(self._sorted)

    def content(self, document: Document) -> Content:
        query = "SELECT text, exclusions FROM contents WHERE document = ?"
        text, exclusions = self._about(document, query)
        stored = Content(text, msgspec.json.decode(exclusions, type=tuple[Exclusion, ...]))
        if self._contents.get(document.id) != stored:  # the one at hand has been folded already
            self._contents[document.id] = stored
        return self._contents[document.id]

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
        return {entry.facts.get("document", 0): entry.facts.get("version") for entry in self.log(*_READINGS)}

    def next_id(self) -> int:
        """No document has had it."""
        return 1 + int(self.connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])

    def copy_parses(self, source: "Case", text_hashes: Iterable[str]) -> None:
        with self.transaction() as transaction:
            for text_hash in text_hashes:
                rows = source.connection.execute("SELECT * FROM parses WHERE text_hash = ?", (text_hash,))
                transaction.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?, ?, ?)", rows)

    def add(self, accepted: Iterable[Accepted], readers: Mapping[int, str | None] | None = None) -> list[Document]:
        """All of them or none. A document with the id 0 gets the next. `readers` is for a copy of another case."""
        added = []
        with self.transaction() as transaction:
            for item in accepted:
                row = [item.document.id or None, *list(vars(item.document).values())[1:]]
                cursor = transaction.execute(f"INSERT INTO documents VALUES ({', '.join('?' * len(row))})", row)
                document = replace(item.document, id=int(cursor.lastrowid or 0))
                contents = (document.id, _exclusions(item.content), item.content.text, item.original)
                transaction.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", contents)
                reader = (readers or {}).get(document.id, VERSION)
                self._seal("document added", document, item.content, sha256=document.sha256, version=reader)
                added.append(document)
        return added

    def revise(self, action: str, revised: Iterable[tuple[Document, Content]]) -> None:
        """The original bytes never change."""
        assignments = ", ".join(f"{column} = :{column}" for column in _COLUMNS[1:])
        with self.transaction() as transaction:
            for document, content in revised:
                if transaction.execute(f"UPDATE documents SET {assignments} WHERE id = :id", vars(document)).rowcount:
                    row = (content.text, _exclusions(content), document.id)
                    transaction.execute("UPDATE contents SET text = ?, exclusions = ? WHERE document = ?", row)
                    self._seal(action, document, content, **({"version": VERSION} if action in _READINGS else {}))

    def _seal(self, action: str, document: Document, content: Content, **more: object) -> None:
        state, self._contents[document.id] = fingerprint(document, content), content
        log.append(self.connection, action, document=document.id, role=document.role, state=state, **more)

    def remove(self, documents: Sequence[Document]) -> None:
        """Also purges their parses, and everything that was made from words."""
        if not documents:
            return
        self._contents.clear()
        with self._changing_findings() as transaction:
            for document in documents:
                if transaction.execute("DELETE FROM documents WHERE id = ?", (document.id,)).rowcount:
                    self.record("document removed", document=document.id, role=document.role, sha256=document.sha256)
            transaction.execute("DELETE FROM parses WHERE text_hash NOT IN (SELECT text_hash FROM documents)")
            transaction.execute("DELETE FROM results WHERE holds_text")

    def save_screening(
        self, revised: Iterable[tuple[Document, Content]], findings: Mapping[int | None, Sequence[Finding]]
    ) -> None:
        """`findings` replaces those about each document that it names; under None, those about the whole case."""
        with self._changing_findings() as transaction:
            self.revise("intake checks applied", revised)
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

    def refusals(self) -> list[tuple[Role, Finding]]:
        """About the files that could not be taken in."""
        return [(role, Finding(*rest)) for *rest, role in self.connection.execute("SELECT * FROM refusals")]

    def add_refusals(self, findings: Iterable[Finding], role: Role, read: Iterable[str] = ()) -> None:
        """Those about the files that have now been `read` no longer hold."""
        with self._changing_findings() as transaction:
            transaction.executemany("DELETE FROM refusals WHERE file = ? AND role = ?", ((file, role) for file in read))
            for finding in _one_for_each_file(findings):
                row = (finding.file, finding.kind, finding.message, role)
                transaction.execute("REPLACE INTO refusals VALUES (?, ?, ?, ?)", row)
                action = "remark on a file" if finding.kind in REMARKS_ON_FILES else "file refused"
                log.append(transaction, action, kind=finding.kind, role=role)

    def clear_refusals(self, role: Role | None = None) -> None:
        with self._changing_findings() as transaction:
            if transaction.execute("DELETE FROM refusals WHERE role = coalesce(?, role)", (role,)).rowcount:
                log.append(transaction, "list of refused files cleared")

    def forget_refusals(self, mentioning: Iterable[str]) -> None:
        with self._changing_findings() as transaction:
            transaction.executemany("DELETE FROM refusals WHERE instr(message, ?)", ((one,) for one in mentioning))

    def findings_are_intact(self) -> bool:
        """Earlier formats kept no checksum of them."""
        return self.basis_of(_FINDINGS) in (None, self._findings_checksum())

    @contextmanager
    def _changing_findings(self) -> Iterator[sqlite3.Connection]:
        with self.transaction() as transaction:
            were_intact = self.findings_are_intact()  # a new checksum must not vouch for an earlier alteration
            yield transaction
            if were_intact:
                self.save_result(_FINDINGS, self._findings_checksum(), None, holds_text=False)

    def _findings_checksum(self) -> str:
        tables = ("findings", "refusals")
        return sha256(repr([self.connection.execute(f"SELECT * FROM {t} ORDER BY rowid").fetchall() for t in tables]))

    def basis_of(self, name: str) -> str | None:
        """What the named result was computed from."""
        row = self.connection.execute("SELECT basis FROM results WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else None

    def result(self, name: str, kind: type[Value]) -> Value | None:
        row = self.connection.execute("SELECT value FROM results WHERE name = ?", (name,)).fetchone()
        return decode(row[0], kind) if row else None

    def result_digests(self, prefix: str) -> dict[str, str]:
        """By name, the SHA-256 of each stored result whose name starts so."""
        query = "SELECT name, CAST(value AS BLOB) FROM results WHERE name >= ?1 AND name < ?1 || '~'"
        return {name: sha256(value) for name, value in self.connection.execute(query, (prefix,))}

    def save_result(self, name: str, basis: str, value: object, *, holds_text: bool) -> bytes:
        """One that holds text is erased with any document. Gives the bytes that were stored."""
        data = encode(value)
        row = (name, basis, holds_text, data, checksum(name, basis, int(holds_text), data=data))
        with self.transaction() as transaction:
            transaction.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?)", row)
        return data

    def save_sealed(self, action: str, name: str, basis: str, value: object) -> None:
        """A result that the log vouches for. It outlives the texts that it names, unless it quotes any."""
        with self.transaction():
            data = self.save_result(name, basis, value, holds_text=False)
            self.record(action, result=name, sha256=sha256(data), basis=sha256(basis), version=VERSION)

    def erase_sealed(self, action: str, name: str) -> None:
        with self.transaction() as transaction:
            transaction.execute("DELETE FROM results WHERE name = ?", (name,))
            self.record(action, result=name, erased=True)

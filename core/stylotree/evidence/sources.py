"""Folders, archives, mailboxes, chats, tables and uploads to single texts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Literal

from natsort import natsort_keygen

from stylotree.evidence import columns, lists
from stylotree.evidence.choices import NO_CHOICES, Choices, Doubt
from stylotree.evidence.document import Document, Finding, Refusal, Submission, sha256
from stylotree.evidence.formats import damaged, mail, outlook, refuse_old_office, suffix_of, tables
from stylotree.evidence.formats.chats import read_chat
from stylotree.evidence.formats.chats.chat import Chat, Source
from stylotree.evidence.formats.courses import Work, course_work
from stylotree.evidence.lists import Listed
from stylotree.evidence.messages import accessories, is_one_text, messages_of
from stylotree.evidence.people import sender_of
from stylotree.evidence.rows import Table, rows_of, unused_choices
from stylotree.evidence.unpacking import File, Unpacked, refusing

Kind = Literal["chat", "export", "table", "course"]
"""An export is a chat in folders of its program's making."""


@dataclass
class Delivery:
    """Named texts with their senders, and what became of the rest. `authors.submissions` says who wrote them."""

    files: list[Submission] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """Why files were refused."""
    listed: list[Listed] = field(default_factory=list)
    choices: Choices = NO_CHOICES
    remarks: list[Finding] = field(default_factory=list)
    """Findings that refuse nothing."""
    tables: list[Table] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """By a phrase such as "system line", whose plural ends in s."""
    column_doubts: list[Doubt] = field(default_factory=list)
    kinds: dict[str, Kind] = field(default_factory=dict)
    """By `origin_of`."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The names that the analyst has given to authors who were found."""
    _chats: set[int] = field(default_factory=set)

    @classmethod
    def of_paths(cls, paths: Iterable[Path | str], choices: Choices = NO_CHOICES) -> "Delivery":
        """A list of files that is named on its own brings those files with it."""
        unpacked, named = Unpacked(), list(dict.fromkeys(map(Path, paths)))
        for path in named:
            unpacked.add_path(path)
        delivery = cls(findings=unpacked.findings, choices=choices)
        delivery._add(unpacked.files)
        folders, count = {path.name: path.parent for path in named if path.is_file()}, len(unpacked.files)
        for entry, present in lists.files_named(delivery.listed, {file.name for file in unpacked.files}):
            if not present and (folder := folders.get(entry.table)):
                places = folder / entry.path, folder / PurePosixPath(entry.path).name
                if found := next(filter(Path.is_file, places), None):
                    unpacked.read(found, entry.path.lstrip("./"), "")
        delivery._add(unpacked.files[count:])
        return delivery._finished()

    @classmethod
    def of_uploads(cls, uploads: Iterable[tuple[str, bytes]], choices: Choices = NO_CHOICES) -> "Delivery":
        unpacked = Unpacked()
        for name, data in uploads:
            unpacked.add_upload(name, data)
        delivery = cls(findings=unpacked.findings, choices=choices)
        delivery._add(unpacked.files)
        return delivery._finished()

    @classmethod
    def of_text(cls, name: str, text: str, choices: Choices = NO_CHOICES) -> "Delivery":
        file, delivery = File(name, text.encode(errors="replace")), cls(choices=choices)
        with refusing(name, delivery.findings):
            if chat := read_chat(Source(PurePosixPath("pasted.txt"), file.data)):
                delivery._add_chat(file, chat)
            else:
                delivery.files.append(Submission(name, file.data, "known", format="txt"))
        return delivery._finished()

    def _finished(self) -> "Delivery":
        """A file's own texts keep their order."""
        key = natsort_keygen()
        keys = {origin: key(origin) for origin in set(map(origin_of, self.files))}
        self.files.sort(key=lambda file: keys[origin_of(file)])
        self.remarks += unused_choices(self.tables, self.choices)
        self.left_out = +self.left_out
        return self

    def _add(self, files: list[File]) -> None:
        """Together, since what a file is may depend on those beside it."""
        beside = {file.path.as_posix().lower(): file.data for file in files}
        keys = {lists.key_of(file.name) for file in files if suffix_of(file.name) not in tables.SUFFIXES}
        work = course_work([(file.path, file.data) for file in files])
        chats: dict[int, Chat] = {}
        refused = set(range(len(files)))
        for number, file in enumerate(files):
            with refusing(file.name, self.findings):
                if number not in work and (chat := read_chat(Source(file.path, file.data, beside))):
                    chats[number] = chat
                refused.remove(number)
        passed_over = accessories(files, chats) | {n: one.left_out for n, one in work.items() if one.left_out}
        self.left_out.update(passed_over.values())
        for number, file in enumerate(files):
            if number in refused or number in passed_over:
                continue
            with refusing(file.name, self.findings):
                if number in work:
                    self._add_work(file, work[number])
                elif number in chats:
                    self._add_chat(file, chats[number])
                elif "mbox" in (suffix_of(file.name), file.path.name) or mail.is_mailbox(file.data):
                    self._add_mailbox(file)
                elif file.data and (
                    kind := tables.table_kind(suffix_of(file.name), file.data, columns.TEXT, columns.OTHERS)
                ):
                    self._add_table(file, kind, keys)
                else:
                    self.files.append(_with_envelope(Submission(file.name, file.data, "known")))

    def _add_work(self, file: File, work: Work) -> None:
        if suffix_of(file.name) in tables.SUFFIXES:
            raise Refusal("unreadable", "it is a table, not a student's prose. If it holds texts, add it on its own.")
        sender = sender_of(work.student, work.account)
        found = Submission(file.name, file.data, "known", date=work.date, sender=sender, assignment=work.assignment)
        if work.typed is not None:
            # The mark says that it is UTF-8 now, whatever the page declares.
            data = work.typed.encode("utf-8-sig", errors="replace")
            found = replace(found, name=f"{file.name}/text", data=data, format="html", container=sha256(file.data))
        self.files.append(found)
        self.kinds[file.name] = "course"

    def _add_chat(self, file: File, chat: Chat) -> None:
        found = messages_of(file, chat, self.choices, self.remarks)
        if chat.is_plain and is_one_text(file, found):
            self.files.append(replace(found[0], name=file.name, data=file.data, format="txt", container=None))
            return
        if len({message.sender for message in found}) > 1:  # each of its writers' folders may hold it
            if (said := hash(tuple((one.sender, one.date, one.data) for one in found))) in self._chats:
                self.left_out["repeated chat"] += 1
                return
            self._chats.add(said)
        self.left_out += chat.left_out
        if not found and chat.export is None:
            raise Refusal("empty", "none of its messages has words of its own. Check that it is the right chat.")
        self.files += found
        self.kinds[file.name] = "chat" if chat.export is None else "export"

    def _add_mailbox(self, file: File) -> None:
        digest, found = sha256(file.data), list(mail.messages(file.data))
        if not found:
            raise Refusal("empty", "it holds no message. Export the mailbox again, in mbox format.")
        self.files += [
            _with_envelope(Submission(f"{file.name}/message {n}", message, "known", format="eml", container=digest))
            for n, message in enumerate(found, 1)
        ]

    def _add_table(self, file: File, suffix: str, keys: set[str]) -> None:
        choices = self.choices
        refuse_old_office(suffix, file.data)
        chosen = [tables.plain_title(title or "") for title in (choices.text_column, choices.author_column)]
        try:
            if suffix == "csv" and (listed := lists.jgaap_list(file.name, file.data)):
                self.listed += listed
                return
            texts, others = filter(None, (*columns.TEXT, chosen[0])), filter(None, (*columns.OTHERS, chosen[1]))
            sheets = tables.read_sheets(suffix, file.data, set(texts), set(others))
        except (Refusal, MemoryError):
            raise
        except Exception as error:  # each library fails on a damaged file in its own ways
            raise damaged(suffix) from error
        for sheet in sheets:
            if title := lists.file_column(sheet, choices, keys):
                listed, table, doubts = lists.metadata(file.name, sheet, title, choices, self.remarks)
                self.listed += listed
                self.tables.append(table)
                self.column_doubts += doubts
                sheets = [other for other in sheets if other is not sheet]
        if not sheets:
            return
        found = rows_of(file, sheets, choices)
        self.files += found.files
        self.tables += found.tables
        self.remarks += found.remarks
        self.column_doubts += found.doubts
        self.left_out += found.left_out
        self.kinds[file.name] = "chat" if found.is_phone else "table"


def origin_of(file: Submission | Document) -> str:
    """The name of the file that it is, or was taken out of."""
    return file.name.rpartition("/")[0] if file.container else file.name


def _with_envelope(file: Submission) -> Submission:
    if outlook.is_message(file.data):
        name, address, date = outlook.envelope(file.data)
    elif (file.format or suffix_of(file.name)) == "eml" or mail.is_message(file.data):
        name, address, date = mail.envelope(file.data)
    else:
        return file
    return replace(file, date=date, sender=sender_of(name, address))


def by_sender(documents: Iterable[Document]) -> list[tuple[str, list[Document]]]:
    """Each with a name. One sender's messages in one file are listed together, and any other document alone."""
    groups: dict[object, list[Document]] = {}
    for d in documents:
        groups.setdefault((d.container, d.sender, d.role, d.author) if d.is_message else d.id, []).append(d)
    return [
        (f"{origin_of(own[0])}: {len(own):,} messages from {own[0].sender}" if own[1:] else own[0].name, own)
        for own in groups.values()
    ]

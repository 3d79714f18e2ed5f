"""Folders, archives, mailboxes, tables and uploads to single texts."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from natsort import natsorted

from stylotree.base.errors import StylotreeError
from stylotree.evidence import limits
from stylotree.evidence.document import Finding, Refusal, Submission, sha256
from stylotree.evidence.formats import damaged, mail, refuse_old_office, suffix_of, tables
from stylotree.evidence.rows import Listed, jgaap_list, texts_in_table

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass
class Delivery:
    """Named texts, with what went wrong in fetching them. Only a table's rows have an author yet."""

    files: list[Submission] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)
    _unpacked_bytes: int = 0

    @classmethod
    def of_paths(cls, paths: Iterable[Path | str]) -> "Delivery":
        """A folder's files are named from inside it, and a lone file by its own name, or its path if that is taken."""
        delivery = cls()
        taken: set[str] = set()
        for path in dict.fromkeys(map(Path, paths)):
            if not path.exists():
                raise StylotreeError(f"{path} does not exist. Check the path and try again.")
            is_folder, listed_before = path.is_dir(), len(delivery.listed)
            for file in _files_under(path, set()) if is_folder else [path]:
                name = file.relative_to(path).as_posix() if is_folder else file.name
                name = file.as_posix() if name in taken else name
                taken.add(name)
                delivery._read(file, name, archive_is_folder=is_folder)
            for entry in [] if is_folder else delivery.listed[listed_before:]:
                beside = path.parent / PurePosixPath(entry.path).name
                if found := next(filter(Path.is_file, (path.parent / entry.path, beside)), None):
                    delivery._read(found, entry.path.lstrip("./"), archive_is_folder=True)
        return delivery._in_order()

    @classmethod
    def of_uploads(cls, uploads: Iterable[tuple[str, bytes]]) -> "Delivery":
        delivery = cls()
        for name, data in uploads:
            if not _is_litter(name):
                delivery._add(name, data)
        return delivery._in_order()

    @classmethod
    def of_text(cls, name: str, text: str) -> "Delivery":
        return cls([Submission(name, text.encode(errors="replace"), "known", format="txt")])

    def _in_order(self) -> "Delivery":
        return replace(self, files=natsorted(self.files, key=lambda file: file.name))

    def _read(self, file: Path, name: str, archive_is_folder: bool) -> None:
        name = name.encode(errors="replace").decode()  # a name on disk need not be valid Unicode
        with self._refusing(name):
            try:
                limits.check_size(size := file.stat().st_size)
                self._allow(size, 1)
                data = file.read_bytes()
            except OSError as error:
                raise Refusal("unreadable", f"it cannot be read ({error.strerror}). Check its permissions.") from error
            self._add(name, data, archive_is_folder)

    def _add(self, name: str, data: bytes, archive_is_folder: bool = True, depth: int = 0) -> None:
        suffix = suffix_of(name)
        with self._refusing(name):
            limits.check_size(len(data))
            if suffix in ("zip", "xz"):
                if depth >= limits.MAX_NESTING:
                    raise Refusal("too-large", f"it is an archive inside {depth} others. Unpack it, and add its files.")
                stem = name[: -len(suffix) - 1]
                members = (
                    [(stem, self._unxz(data))] if suffix == "xz" else self._unzip(data, f"{stem}/" * archive_is_folder)
                )
                for member, content in members:
                    self._add(member, content, depth=depth + 1)
            elif suffix == "mbox" or PurePosixPath(name).name == "mbox":
                self._add_mailbox(name, data)
            elif suffix in tables.SUFFIXES and data:
                self._add_table(name, data)
            else:
                self.files.append(Submission(name, data, "known"))

    def _add_mailbox(self, name: str, data: bytes) -> None:
        digest, found = sha256(data), list(mail.messages(data))
        if not found:
            raise Refusal("empty", "it holds no message. Export the mailbox again, in mbox format.")
        self.files += [
            Submission(f"{name}/message {number}", message, "known", format="eml", container=digest)
            for number, message in enumerate(found, 1)
        ]

    def _add_table(self, name: str, data: bytes) -> None:
        refuse_old_office(suffix_of(name), data)
        try:
            if suffix_of(name) == "csv" and (listed := jgaap_list(data)):
                self.listed += listed
                return
            texts, findings = texts_in_table(name, data)
        except (Refusal, MemoryError):
            raise
        except Exception as error:  # each library fails on a damaged file in its own ways
            raise damaged(suffix_of(name)) from error
        self.files += texts
        self.findings += findings

    def _unzip(self, data: bytes, folder: str) -> Iterator[tuple[str, bytes]]:
        """Read in memory: a member's name is only ever a label, never a place to write."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise Refusal("unreadable", "the zip is damaged. Unpack it yourself, and add its files.") from error
        named = ((_label(entry), entry) for entry in archive.infolist() if not entry.is_dir())
        members = [(folder + name, entry) for name, entry in named if not _is_litter(name)]
        if any(entry.flag_bits & 1 for _, entry in members):
            raise Refusal("password", "the zip has a password. Unpack it yourself, and add its files.")
        self._allow(sum(entry.file_size for _, entry in members), len(members))
        for name, entry in members:
            with self._refusing(name):
                limits.check_size(entry.file_size)
                try:
                    # Asking for the stated size bounds the memory, should the archive lie about it.
                    content = archive.open(entry).read(entry.file_size + 1)
                except (
                    zipfile.BadZipFile,
                    zlib.error,
                    lzma.LZMAError,
                    NotImplementedError,
                    EOFError,
                    OSError,
                ) as error:
                    raise Refusal("unreadable", "it is damaged inside its zip. Add it on its own.") from error
                yield name, content

    def _unxz(self, data: bytes) -> bytes:
        try:
            content = lzma.open(io.BytesIO(data)).read(limits.MAX_FILE_BYTES + 1)  # noqa: SIM115
        except (lzma.LZMAError, EOFError) as error:
            raise damaged("xz") from error
        self._allow(len(content), 1)
        return content

    def _allow(self, size: int, files: int) -> None:
        if self._unpacked_bytes + size > limits.MAX_UNPACKED_BYTES or len(self.files) + files > limits.MAX_FILES:
            raise Refusal(
                "too-large",
                f"with it, the files unpack to more than {limits.MAX_UNPACKED_BYTES / 1e9:g} GB or "
                f"{limits.MAX_FILES:,} texts. Add a smaller selection.",
            )
        self._unpacked_bytes += size

    @contextmanager
    def _refusing(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.findings.append(refusal.about(name))


def _label(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # macOS and Linux write UTF-8 names without saying so
        as_written = name.encode("cp437", errors="replace").decode(errors="replace")
        name = name if "\ufffd" in as_written else as_written
    return "/".join(part for part in name.split("/") if part not in ("", ".", ".."))


def _is_litter(name: str) -> bool:
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    return any(part.startswith((".", "~$")) or part.lower() in _LITTER for part in parts)


def _files_under(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """`seen` keeps a link back to a parent folder from looping."""
    seen = seen | {folder.resolve()}
    for entry in sorted(folder.iterdir()):
        if _is_litter(entry.name):
            continue
        if not entry.is_dir():
            yield from [entry] if entry.is_file() or not entry.exists() else []
        elif entry.resolve() not in seen:
            yield from _files_under(entry, seen)

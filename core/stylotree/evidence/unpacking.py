"""Folders, archives and uploads to single files, in memory."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from stylotree.base.errors import StylotreeError
from stylotree.evidence import limits
from stylotree.evidence.document import Finding, Refusal
from stylotree.evidence.formats import damaged, suffix_of

_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    outer: str = ""
    """The folder or zip that was handed in, where the name leaves it out."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.outer, self.name)


@dataclass
class Unpacked:
    files: list[File] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)
    _bytes: int = 0

    def add_path(self, path: Path) -> None:
        """A folder's files are named from inside it, and a lone file by its own name, or its path if that is taken."""
        if not path.exists():
            raise StylotreeError(f"{path} does not exist. Check the path and try again.")
        is_folder = path.is_dir()
        outer = path.resolve().name if is_folder else path.resolve().parent.name
        for file in _files_under(path, set()) if is_folder else [path]:
            name = file.relative_to(path).as_posix() if is_folder else file.name
            self.read(file, file.as_posix() if name in self._names else name, outer, archive_is_folder=is_folder)

    def add_upload(self, name: str, data: bytes) -> None:
        if not _is_litter(name):
            self._add(File(name, data))

    def read(self, file: Path, name: str, outer: str, archive_is_folder: bool = True) -> None:
        self._names.add(name)
        name, outer = (text.encode(errors="replace").decode() for text in (name, outer))  # need not be valid Unicode
        with refusing(name, self.findings):
            try:
                limits.check_size(size := file.stat().st_size)
                self._allow(size, 1)
                data = file.read_bytes()
            except OSError as error:
                raise Refusal("unreadable", f"it cannot be read ({error.strerror}). Check its permissions.") from error
            self._add(File(name, data, outer), archive_is_folder)

    def _add(self, file: File, archive_is_folder: bool = True, depth: int = 0) -> None:
        suffix = suffix_of(file.name)
        with refusing(file.name, self.findings):
            limits.check_size(len(file.data))
            if suffix not in ("zip", "xz"):
                self.files.append(file)
                return
            if depth >= limits.MAX_NESTING:
                raise Refusal("too-large", f"it is an archive inside {depth} others. Unpack it, and add its files.")
            stem = file.name[: -len(suffix) - 1]
            if suffix == "xz":
                self._add(File(stem, self._unxz(file.data), file.outer), depth=depth + 1)
                return
            outer = file.outer if archive_is_folder else PurePosixPath(file.outer, stem).as_posix()
            for member, content in self._unzip(file.data, f"{stem}/" * archive_is_folder):
                self._add(File(member, content, outer), depth=depth + 1)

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
            with refusing(name, self.findings):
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
        if self._bytes + size > limits.MAX_UNPACKED_BYTES or len(self.files) + files > limits.MAX_FILES:
            raise Refusal(
                "too-large",
                f"with it, the files unpack to more than {limits.MAX_UNPACKED_BYTES / 1e9:g} GB or "
                f"{limits.MAX_FILES:,} texts. Add a smaller selection.",
            )
        self._bytes += size


@contextmanager
def refusing(name: str, findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        findings.append(refusal.about(name))


def _label(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # macOS and Linux write UTF-8 names without saying so
        as_written = name.encode("cp437", errors="replace").decode(errors="replace")
        name = name if "\ufffd" in as_written else as_written
    return "/".join(part for part in name.split("/") if part not in ("", ".", ".."))


def _is_litter(name: str) -> bool:
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    is_index = name.endswith(".msf")  # Thunderbird keeps one beside each mailbox
    return is_index or any(part.startswith((".", "~$")) or part.lower() in _LITTER for part in parts)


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

"""Folders, zips and uploads to named files, and folder names to authors."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from natsort import natsorted

from stylotree.errors import StylotreeError
from stylotree.evidence.document import Finding, Refusal, Role, Submission

MAX_UNPACKED_BYTES = 1_000_000_000
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass
class Delivery:
    """Named files, with what went wrong in fetching them."""

    files: list[tuple[str, bytes]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def of_paths(cls, paths: Iterable[Path | str]) -> "Delivery":
        """A folder's files are named from inside it, and a lone file by its own name, or its path if that is taken."""
        delivery = cls()
        taken: set[str] = set()
        for path in dict.fromkeys(map(Path, paths)):
            if not path.exists():
                raise StylotreeError(f"{path} does not exist. Check the path and try again.")
            for file in _files_under(path) if path.is_dir() else [path]:
                name = file.relative_to(path).as_posix() if path.is_dir() else file.name
                name = file.as_posix() if name in taken else name
                taken.add(name)
                name = name.encode(errors="replace").decode()  # a name on disk need not be valid Unicode
                try:
                    delivery.add(name, file.read_bytes(), archive_is_folder=path.is_dir())
                except OSError as error:
                    cause = f"it cannot be read ({error.strerror}). Check its permissions."
                    delivery.findings.append(Refusal("unreadable", cause).about(name))
        return delivery

    @classmethod
    def of_uploads(cls, uploads: Iterable[tuple[str, bytes]]) -> "Delivery":
        delivery = cls()
        for name, data in uploads:
            if not _is_litter(name):
                delivery.add(name, data, archive_is_folder=True)
        return delivery

    @classmethod
    def of_text(cls, name: str, text: str) -> "Delivery":
        return cls([(name, text.encode(errors="replace"))])

    def add(self, name: str, data: bytes, archive_is_folder: bool) -> None:
        if not name.lower().endswith(".zip"):
            self.files.append((name, data))
            return
        folder = name[: -len(".zip")] + "/" if archive_is_folder else ""
        try:
            self.files += [(folder + member, content) for member, content in _unzip(data)]
        except Refusal as refusal:
            self.findings.append(refusal.about(name))

    def submissions(self, role: Role, author: str | None = None) -> list[Submission]:
        return [Submission(name, data, role, author) for name, data in _in_order(self.files)]

    def by_author_folder(self, role: Role = "known") -> list[Submission]:
        """Texts, each by the author whose folder holds it. Folders that wrap them all are skipped."""
        paths = [(PurePosixPath(name).parts, data) for name, data in _in_order(self.files)]
        depth = _wrapping_depth([parts for parts, _ in paths])
        submissions = []
        for parts, data in paths:
            if len(parts) > depth + 1:
                submissions.append(Submission("/".join(parts[depth:]), data, role, parts[depth]))
            else:
                cause = "it is in no author's folder. Move it into a folder named after its author."
                self.findings.append(Refusal("no-author", cause).about(parts[-1]))
        return submissions


def _wrapping_depth(paths: list[tuple[str, ...]]) -> int:
    depth = 0
    while True:
        folders = {parts[depth] for parts in paths if len(parts) > depth + 1}
        if len(folders) != 1 or not any(len(parts) > depth + 2 for parts in paths):
            return depth
        depth += 1


def _in_order(files: list[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    return natsorted(files, key=lambda file: file[0])


def _is_litter(name: str) -> bool:
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    return any(part.startswith((".", "~$")) or part.lower() in _LITTER for part in parts)


def _files_under(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if not _is_litter(entry.name):
            yield from _files_under(entry) if entry.is_dir() else [entry]


def _unzip(data: bytes) -> list[tuple[str, bytes]]:
    """Read in memory: a member's name is only ever a label, never a place to write."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [(entry.filename.replace("\\", "/"), entry) for entry in archive.infolist()]
            if sum(entry.file_size for _, entry in members) > MAX_UNPACKED_BYTES:
                raise Refusal("too-large", "it unpacks to more than 1 GB. Add a smaller selection of texts.")
            return [
                (name, archive.read(entry))
                for name, entry in members
                if not name.endswith("/") and not _is_litter(name)
            ]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError) as error:
        cause = "the zip is damaged or has a password. Unpack it yourself and add its files."
        raise Refusal("unreadable", cause) from error

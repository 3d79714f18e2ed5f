"""The analyst's shelf of cases."""

import os
import re
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from stylotree.base.errors import EXPECTED_FAILURES, StylotreeError, explain_failure
from stylotree.base.locations import cases_folder
from stylotree.base.phrases import counted
from stylotree.case import database
from stylotree.case.archive import is_archive
from stylotree.case.cache import forget
from stylotree.case.jobs import cancel_job
from stylotree.case.store import Case

SUFFIX = ".stylotree"
_IMPORTED = re.compile(r"imported-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)-")


@dataclass(frozen=True)
class ShelvedCase:
    name: str
    title: str
    description: str
    opens: bool
    is_archive: bool = False


def shelf() -> list[ShelvedCase]:
    """The most recently changed first."""
    paths = sorted(cases_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    return [_describe(path) for path in paths]


def archives() -> list[ShelvedCase]:
    return [one for one in shelf() if one.is_archive]


def copy_in_memory(name: str) -> Case:
    return Case.copy_in_memory(_path(name))


def open_case(name: str) -> Case:
    return Case.open(_path(name))


def create_case(title: str) -> str:
    """The file's name is random: a title can be confidential, and need not be a valid file name."""
    title, name = _usable(title), _new_name()
    with Case.open_or_create(_path(name), title):
        return name


def rename_case(name: str, title: str) -> None:
    with open_case(name) as case:
        case.set_detail("title", _usable(title))


def origin_note(name: str) -> str:
    """What tells an imported copy from its original. The file's name holds it, so that the case stays as it came."""
    found = _IMPORTED.match(name)
    return f"Imported copy, {found[1]} {found[2]}:{found[3]} UTC" if found else ""


def import_case(file_name: str, data: bytes) -> str:
    name = f"imported-{datetime.now(UTC):%Y-%m-%d-%H%M}-{_new_name()}"
    with open(_path(name), "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(data)
    try:
        database.forget_job(_path(name))
        with open_case(name):
            return name
    except EXPECTED_FAILURES as error:
        _path(name).unlink()
        raise StylotreeError(explain_failure(error).replace(_path(name).name, file_name)) from error


def export_case(name: str) -> bytes:
    """The whole case as one file, as it stands between two changes."""
    # Beside the case, since the evidence must not pass through a shared temporary folder.
    with open_case(name) as case, TemporaryDirectory(dir=cases_folder(), prefix=f"export-{name}-") as folder:
        database.copy(case.connection, copy := Path(folder) / "copy")
        return copy.read_bytes()


def delete_case(name: str) -> None:
    with suppress(*EXPECTED_FAILURES), open_case(name) as case:  # one that does not open can still be deleted
        cancel_job(case)
    for path in (_path(name), _path(name).with_suffix(f"{SUFFIX}-journal")):
        path.unlink(missing_ok=True)
    for copy in cases_folder().glob(f"export-{name}-*"):  # of an export that was killed
        shutil.rmtree(copy, ignore_errors=True)
    forget()


def _usable(title: str) -> str:
    if not title.strip():
        raise StylotreeError("A case needs a name. Type one and try again.")
    return title.strip()


def _new_name() -> str:
    cases_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return uuid.uuid4().hex[:12]


def _path(name: str) -> Path:
    """The name may come from the address bar, so it cannot lead out of the folder."""
    return cases_folder() / (Path(name).name + SUFFIX)


def _describe(path: Path) -> ShelvedCase:
    try:
        with Case.read(path) as case:
            documents = [document for document in case.all_documents() if document.in_use and document.admitted]
            authors = {document.author for document in documents if document.role == "known"}
            candidates = f" · {counted(len(authors), 'writer' if is_archive(case) else 'candidate')}" * bool(authors)
            opening = "An archive, created" if is_archive(case) else "Created"
            description = f"{opening} {case.detail('created')[:10]} · {counted(len(documents), 'text')}{candidates}"
            if unused := len(case.all_documents()) - len(documents):
                description += f" · {unused:,} more not counted"
            return ShelvedCase(path.stem, case.detail("title"), description, True, is_archive(case))
    except EXPECTED_FAILURES as error:
        return ShelvedCase(path.stem, path.name, explain_failure(error), opens=False)

"""The analyst's shelf of cases."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stylotree.base.errors import EXPECTED_FAILURES, StylotreeError, explain_failure
from stylotree.base.locations import cases_folder
from stylotree.case.store import Case
from stylotree.evidence.sources import Delivery
from stylotree.workflow.evidence import add_delivery
from stylotree.workflow.jobs import cancel_job, start_job
from stylotree.workflow.memory import forget

SUFFIX = ".stylotree"
EXAMPLE_TITLE = "Example: the allotment letters (invented)"
EXAMPLE_FOLDER = Path(__file__).parents[1] / "example"


@dataclass(frozen=True)
class ShelvedCase:
    name: str
    title: str
    description: str
    opens: bool


def shelf() -> list[ShelvedCase]:
    """The most recently changed first."""
    paths = sorted(cases_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
    return [_describe(path) for path in paths]


def open_case(name: str) -> Case:
    return Case.open(_path(name))


def create_case(title: str) -> str:
    """The file's name is random: a title can be confidential, and need not be a valid file name."""
    if not title.strip():
        raise StylotreeError("A case needs a name. Type one and try again.")
    name = _new_name()
    with Case.create(_path(name), title.strip()):
        return name


def import_case(file_name: str, data: bytes) -> str:
    name = _new_name()
    with open(_path(name), "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(data)
    try:
        with open_case(name):
            return name
    except EXPECTED_FAILURES as error:
        _path(name).unlink()
        raise StylotreeError(explain_failure(error).replace(_path(name).name, file_name)) from error


def export_case(name: str) -> bytes:
    """The whole case as one file, as it stands between two changes."""
    with open_case(name) as case:
        return case.connection.serialize()


def delete_case(name: str) -> None:
    with suppress(*EXPECTED_FAILURES), open_case(name) as case:  # one that does not open can still be deleted
        cancel_job(case)
    for path in (_path(name), _path(name).with_suffix(f"{SUFFIX}-journal")):
        path.unlink(missing_ok=True)
    forget()


def open_example() -> str:
    for shelved in shelf():
        if shelved.title == EXAMPLE_TITLE:
            return shelved.name
    name = create_case(EXAMPLE_TITLE)
    with open_case(name) as case:
        add_delivery(case, Delivery.of_paths([EXAMPLE_FOLDER / "known"]), "known")
        add_delivery(case, Delivery.of_paths([EXAMPLE_FOLDER / "disputed"]), "disputed")
        case.set_detail("notes", (EXAMPLE_FOLDER / "README.md").read_text(encoding="utf-8").strip())
        start_job(case, "attribution")
    return name


def _new_name() -> str:
    cases_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return uuid.uuid4().hex[:12]


def _path(name: str) -> Path:
    """The name may come from the address bar, so it cannot lead out of the folder."""
    return cases_folder() / (Path(name).name + SUFFIX)


def _describe(path: Path) -> ShelvedCase:
    try:
        with Case.read(path) as case:
            documents = case.all_documents()
            authors = {document.author for document in documents if document.role == "known"}
            description = (
                f"Created {case.detail('created')[:10]} · candidates: {len(authors)} · texts: {len(documents):,}"
            )
            return ShelvedCase(path.stem, case.detail("title"), description, opens=True)
    except EXPECTED_FAILURES as error:
        return ShelvedCase(path.stem, path.name, explain_failure(error), opens=False)

"""Screening a class in one call, and its students' sheets as files."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from stylotree.base.errors import StylotreeError
from stylotree.case.answers import run
from stylotree.evidence.document import Role
from stylotree.evidence.sources import Delivery
from stylotree.parsing.parsers import SPACY
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.submissions.result import ClassResult
from stylotree.report.submissions import sheet
from stylotree.workflow.casework import Casework, Options
from stylotree.workflow.outputs import PathLike, check_output, write_output

_NAME_CHARACTERS = 50


def screen(
    known: PathLike,
    claimed: PathLike,
    *,
    reference: PathLike | None = None,
    sheets: PathLike | None = None,
    **options: Unpack[Options],
) -> ClassResult:
    """Weighs each text in `claimed` against the earlier work, in `known`, of the student who handed it in.

    Both are a folder with one sub-folder per student, a zip of one, a course's download or a table. `sheets` is a new
    or empty folder, which gets a PDF for each student that names no other.
    """
    work = Casework({"parser": SPACY, "population": None, **options}, [known, claimed, reference])
    if sheets is not None:
        _check_folder(Path(sheets))
    paths: dict[Role, PathLike | None] = {"known": known, "claimed": claimed, "reference": reference}
    deliveries: dict[Role, Delivery] = {role: work.read(path, role) for role, path in paths.items()}
    with work.case(deliveries) as case:
        [found] = run(case, [ClassRequest()], work.progress)
    if sheets is not None:
        work.progress("Typesetting the sheets", 0)
        Path(sheets).mkdir(mode=0o700, exist_ok=True)
        for name, pdf in sheet_files(found):
            write_output(Path(sheets) / name, pdf)
    return found


def sheet_name(student: str) -> str:
    return re.sub(r"[^\w ,'-]", "_", student)[:_NAME_CHARACTERS].strip() or "_"


def sheet_files(found: ClassResult) -> Iterator[tuple[str, bytes]]:
    """Names that a file system would take for one are numbered."""
    taken: set[str] = set()
    for student in sorted({result.claimed for result in found.results if result.claimed}):
        name = sheet_name(student)
        name += f" ({len(taken) + 1})" * (name.casefold() in taken)
        taken.add(name.casefold())
        yield f"{name}.pdf", sheet(found, student)


def zipped_sheets(found: ClassResult) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, pdf in sheet_files(found):
            archive.writestr(name, pdf)
    return buffer.getvalue()


def _check_folder(folder: Path) -> None:
    """So that no sheet replaces evidence, and none of an earlier run is taken for a new one."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise StylotreeError(f"{folder} is not an empty folder. Name a new or empty one for the sheets.")
    check_output(folder / "sheet.pdf" if folder.exists() else folder, [], None)

"""The students' sheets as files."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from stylotree.base.errors import StylotreeError
from stylotree.questions.submissions.result import ClassResult
from stylotree.report.submissions import sheet
from stylotree.workflow.outputs import UNFINISHED, PathLike, check_output, check_outside, write_output

_NAME_CHARACTERS = 50
_NOTE = "These sheets are unfinished.txt"
"""Lists the sheets while they are written, so that the next run can tell them from anything else."""


def sheet_name(student: str) -> str:
    return re.sub(r"[^\w ,'-]", "_", student)[:_NAME_CHARACTERS].strip() or "_"


def sheet_files(found: ClassResult, reserved: Iterable[str] = ()) -> Iterator[tuple[str, bytes]]:
    """Names that a file system would take for one are numbered."""
    taken = {name.casefold() for name in reserved}
    for student in sorted({result.claimed for result in found.results if result.claimed}):
        name, number = f"{sheet_name(student)}.pdf", 1
        while name.casefold() in taken:
            name = f"{sheet_name(student)} ({(number := number + 1)}).pdf"
        taken.add(name.casefold())
        yield name, sheet(found, student)


def zipped_sheets(found: ClassResult) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, pdf in sheet_files(found):
            archive.writestr(name, pdf)
    return buffer.getvalue()


def check_folder(folder: Path, inputs: Iterable[PathLike | None], outputs: Collection[Path]) -> None:
    """So that no sheet replaces anything or is read as evidence, and none of an earlier run is taken for a new one.

    `outputs` are the case and the report, resolved. They may lie in the folder.
    """
    if folder.resolve() in outputs:
        raise StylotreeError(f"{folder} is named for the case or the report too. Name another folder for the sheets.")
    allowed = {*outputs, *_unfinished(folder)}
    if folder.exists() and not (folder.is_dir() and allowed.issuperset(folder.resolve().iterdir())):
        raise StylotreeError(f"{folder} is not an empty folder. Name a new or empty one for the sheets.")
    check_outside(folder, inputs)
    check_output(folder / _NOTE if folder.exists() else folder, [], None)


def write_sheets(folder: Path, found: ClassResult, outputs: Collection[Path]) -> None:
    sheets = dict(sheet_files(found, (path.name for path in outputs if path.parent == folder.resolve())))
    folder.mkdir(mode=0o700, exist_ok=True)
    for path in _unfinished(folder):
        if path not in outputs:
            path.unlink(missing_ok=True)
    write_output(folder / _NOTE, "\n".join(sheets).encode())
    for name, pdf in sheets.items():
        write_output(folder / name, pdf)
    (folder / _NOTE).unlink()


def _unfinished(folder: Path) -> list[Path]:
    """What an interrupted run left, with its note last."""
    if not folder.is_dir():
        return []
    note = folder.resolve() / _NOTE
    names = note.read_text(encoding="utf-8", errors="replace").splitlines() if note.is_file() else []
    left = (path for path in note.parent.iterdir() if path.name in names or path.name.endswith(UNFINISHED))
    return [*left, note]
